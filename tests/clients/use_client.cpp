// Exercises the C++ client, and prints its results as one JSON object.
// usage: use_client NODE CLI FILE PACK
#include <iostream>

#include "highground.hpp"

using namespace highground;

template <class Callback>
Json captureError(Callback callback) {
  try {
    callback();
    return {};
  } catch (const Error& error) {
    return Json::createObject({{"code", error.code}, {"parameter", error.parameter}, {"message", error.what()}});
  }
}

int main(int, char** argv) {
  const std::vector<std::string> command = {argv[1], argv[2]};
  Json results;
  Client client(argv[3], {}, command);
  client.setState(100, 0, {{1, 1, 124, {1500, 1500}, 200, 0, Completed}});
  results.setMember("error", captureError([&] { client.planRoute({1, 1}, {2, 2}, "a \"quoted\"\nname"); }));
  results.setMember("route", client.planRoute({1150, 1500}, {1850, 1500}, 11).json);
  results.setMember("retreat", client.planRetreat({1540, 1500}, "dropship").waypoints.back());

  const Json search = Json::createObject({{"start", client.terrain["starts"].getItem(0)["tile"]}, {"race", "Terran"}, {"against", 37}});
  const int cancelledId = client.startCall("findWalls", search), searchId = client.startCall("findWalls", search);
  client.cancelCall(cancelledId);
  results.setMember("cancelled", captureError([&] { client.waitForResult(cancelledId); }));
  results.setMember("isPending", !client.pollResult(searchId));
  results.setMember("wallStatus", client.waitForResult(searchId)["status"]);
  results.setMember("missingFile", captureError([&] { Client("missing.scx", {}, command); }));

  const Pack pack(argv[4]);
  const Route route = pack.getRoute("Terran_Marine", 0, 1);
  const FlowField field = pack.loadFlowField("Terran_Marine", pack.findNearestBase(route.waypoints.back()));
  Point tile = {route.waypoints[0].x / 32, route.waypoints[0].y / 32};
  while (const auto next = field.getNextTile(tile)) tile = *next;
  results.setMember("pack", Json::createObject({{"length", route.length}, {"tile", tile}}));
  results.setMember("missingUnit", captureError([&] { pack.getRoute("marine", 0, 1); }));
  results.setMember("truncatedJson", captureError([] { Json::parseText("{\"a\": [1, \"b\\"); }));

  std::string text;
  results.appendText(text);
  std::cout << text << '\n';
}
