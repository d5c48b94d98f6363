// Loads a Highground bot pack and travels between two bases, first by waypoints and then by the flow field.
// It reads only the CSV and a .npy file, so it needs no JSON library.
//
// usage: c++ -std=c++17 follow_route.cpp -o follow_route && ./follow_route PACK UNIT FROM_BASE TO_BASE

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

// The same units as BWAPI::Position and BWAPI::TilePosition.
struct Position { int x, y; };
struct Tile { int16_t x, y; };
struct Waypoint { Position position; Tile tile; };

struct FlowField {
  int width = 0, height = 0;
  std::vector<Tile> next;
  Tile getNextTile(Tile tile) const { return next.at(tile.y * width + tile.x); }
};

std::ifstream openFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("Cannot open " + path);
  return file;
}

// Only the last column, the map's name, can contain a comma.
std::vector<std::string> splitCsvLine(const std::string& line) {
  std::vector<std::string> cells;
  std::istringstream stream(line);
  for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(cell);
  return cells;
}

std::vector<Waypoint> loadRoute(const std::string& path, const std::string& unit, int fromBase, int toBase) {
  auto file = openFile(path);
  std::string line;
  std::getline(file, line);
  std::map<std::string, size_t> columns;
  for (const auto& name : splitCsvLine(line)) columns.emplace(name, columns.size());

  std::vector<Waypoint> route;
  while (std::getline(file, line)) {
    const auto cells = splitCsvLine(line);
    const auto getText = [&](const char* name) { return cells.at(columns.at(name)); };
    const auto getNumber = [&](const char* name) { return static_cast<int16_t>(std::stoi(getText(name))); };
    if (getText("unit") != unit || getNumber("from_base") != fromBase || getNumber("to_base") != toBase) continue;
    if (getText("status") == "complete") route.push_back({{getNumber("x_px"), getNumber("y_px")}, {getNumber("x_tile"), getNumber("y_tile")}});
  }
  if (route.empty()) throw std::runtime_error("The pack has no route for a " + unit + " between these bases");
  return route;
}

FlowField loadFlowField(const std::string& path) {
  auto file = openFile(path);
  unsigned char preamble[10];
  file.read(reinterpret_cast<char*>(preamble), sizeof preamble);
  std::string header(preamble[8] | preamble[9] << 8, ' ');
  file.read(header.data(), header.size());
  FlowField field;
  std::sscanf(header.c_str() + header.find('('), "(%d, %d", &field.height, &field.width);
  field.next.resize(field.width * field.height);
  if (!file.read(reinterpret_cast<char*>(field.next.data()), field.next.size() * sizeof(Tile)))
    throw std::runtime_error(path + " is truncated");
  return field;
}

int main(int argc, char** argv) try {
  if (argc != 5) throw std::runtime_error("usage: follow_route PACK UNIT FROM_BASE TO_BASE");
  const std::string pack = argv[1], unit = argv[2], toBase = argv[4];
  const auto route = loadRoute(pack + "/routes.csv", unit, std::stoi(argv[3]), std::stoi(toBase));

  double totalDistance = 0;
  Position current = route.front().position;
  for (const auto& waypoint : route) {
    totalDistance += std::hypot(waypoint.position.x - current.x, waypoint.position.y - current.y);
    current = waypoint.position;
    std::printf("move to %d,%d\n", current.x, current.y);
  }
  std::printf("walked %.0f px\n", totalDistance);

  // The flow field covers every reachable tile, so a unit that is pushed off its route needs no replanning.
  const auto field = loadFlowField(pack + "/fields/" + unit + "/base-" + toBase + "-next.npy");
  Tile tile = route.front().tile;
  int stepCount = 0;
  for (; field.getNextTile(tile).x >= 0; ++stepCount) tile = field.getNextTile(tile);
  std::printf("reached tile %d,%d in %d steps\n", tile.x, tile.y, stepCount);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
