// A BWAPI module whose first worker scouts another start location by the safest route, and retreats when it is hurt.
// If Highground cannot be started, as in a tournament, the worker follows the flow field of a bot pack instead.
//
// Build it like BWAPI's ExampleAIModule, as C++17, with clients/cpp on the include path. For the pack:
//   highground export MAP --out bwapi-data/AI/pack --unit scv --no-walls

#include <BWAPI.h>

#include <memory>

#include "highground.hpp"

namespace hg = highground;
using BWAPI::Broodwar;

namespace {

const std::vector<std::string> kCommand = {"node", "bwapi-data/AI/node_modules/highground/bin/highground.js"};
const char* const kPackDirectory = "bwapi-data/AI/pack";
constexpr int kStepFrames = 8;

hg::Point toPoint(BWAPI::Position position) { return {position.x, position.y}; }

hg::Unit toUnit(BWAPI::Unit unit) {
  // An unpowered building does not attack, like an unfinished one.
  const int flags = (unit->isCompleted() && unit->isPowered() ? hg::Completed : 0) | (unit->isFlying() ? hg::Flying : 0) |
                    (unit->isLoaded() ? hg::Hidden : 0) | (unit->isCloaked() || unit->isBurrowed() ? hg::Cloaked : 0);
  return {unit->getID(), unit->getPlayer()->getID(), unit->getType().getID(), toPoint(unit->getPosition()),
          unit->getHitPoints(), unit->getShields(), flags};
}

}  // namespace

class ScoutModule : public BWAPI::AIModule {
 public:
  void onStart() override {
    for (const BWAPI::Unit unit : Broodwar->self()->getUnits())
      if (unit->getType().isWorker()) scout_ = unit;
    for (const BWAPI::TilePosition start : Broodwar->getStartLocations())
      if (start != Broodwar->self()->getStartLocation()) goal_ = BWAPI::Position(start) + BWAPI::Position(64, 48);
    try {
      const std::vector<std::string> options = {"--record", "bwapi-data/write/scout.jsonl.gz", "--force"};
      client_ = std::make_unique<hg::Client>(Broodwar->mapPathName(), options, kCommand);
    } catch (const hg::Error& error) {
      Broodwar << error.what() << std::endl;
      loadPack();
    }
  }

  void onUnitDestroy(BWAPI::Unit unit) override {
    if (!unit->getPlayer()->isNeutral()) destroyed_.appendItem(unit->getID());
    else if (unit->getInitialType().isBuilding()) destroyedNeutrals_.appendItem(toPoint(unit->getInitialPosition()));
  }

  void onFrame() override {
    if (Broodwar->getFrameCount() % kStepFrames != 0 || !scout_ || !scout_->exists()) return;
    try {
      if (client_) followRoute();
      else followField();
    } catch (const hg::Error& error) {
      Broodwar << error.what() << std::endl;
    }
  }

  void onEnd(bool) override { client_.reset(); }

 private:
  std::unique_ptr<hg::Client> client_;
  hg::FlowField field_;
  hg::Json destroyed_ = hg::Json::createArray(), destroyedNeutrals_ = hg::Json::createArray();
  BWAPI::Unit scout_ = nullptr;
  BWAPI::Position goal_;

  void loadPack() try {
    const hg::Pack pack(kPackDirectory);
    if (pack.hasMapHash(Broodwar->mapHash())) field_ = pack.loadFlowField("Terran_SCV", pack.findNearestBase(toPoint(goal_)));
  } catch (const hg::Error& error) {
    Broodwar << error.what() << std::endl;
  }

  void sendState() {
    std::vector<hg::Unit> units;
    hg::Json upgrades = hg::Json::createArray(), spells = hg::Json::createArray();
    for (const BWAPI::Unit unit : Broodwar->getAllUnits()) {
      if (!unit->getPosition().isValid()) continue;
      if (unit->getType() == BWAPI::UnitTypes::Spell_Dark_Swarm)
        spells.appendItem(hg::Json::createObject({{"spell", "darkSwarm"}, {"owner", unit->getPlayer()->getID()}, {"position", toPoint(unit->getPosition())}}));
      else if (!unit->getPlayer()->isNeutral() && unit->getType() != BWAPI::UnitTypes::Unknown) units.push_back(toUnit(unit));
    }
    for (const BWAPI::Player player : {Broodwar->self(), Broodwar->enemy()})
      for (const BWAPI::UpgradeType type : BWAPI::UpgradeTypes::allUpgradeTypes())
        if (const int level = player ? player->getUpgradeLevel(type) : 0)
          upgrades.appendItem(hg::Json::createObject({{"upgrade", type.getID()}, {"level", level}, {"owner", player->getID()}}));
    client_->setState(Broodwar->getFrameCount(), Broodwar->self()->getID(), units,
                      hg::Json::createObject({{"upgrades", upgrades},
                                              {"spells", spells},
                                              {"destroyed", std::exchange(destroyed_, hg::Json::createArray())},
                                              {"destroyedNeutrals", std::exchange(destroyedNeutrals_, hg::Json::createArray())}}));
  }

  void followRoute() {
    sendState();
    const hg::Point position = toPoint(scout_->getPosition());
    const int type = scout_->getType().getID();
    const bool isHurt = 2 * scout_->getHitPoints() < scout_->getType().maxHitPoints();
    // With the forecast, a long route is too slow for every step.
    const hg::Route route = isHurt ? client_->planRetreat(position, type)
                                   : client_->planRoute(position, toPoint(goal_), type, hg::Json::createObject({{"frozen", true}}));
    if (const auto waypoint = route.findNextWaypoint()) scout_->move(BWAPI::Position(waypoint->x, waypoint->y));
  }

  void followField() {
    // The unit aims a few tiles ahead, so that it does not slow down at each one.
    hg::Point tile = {scout_->getPosition().x / 32, scout_->getPosition().y / 32};
    for (int step = 0; step < 4; ++step) tile = field_.getNextTile(tile).value_or(tile);
    scout_->move(BWAPI::Position(32 * tile.x + 16, 32 * tile.y + 16));
  }
};

#ifdef _WIN32
#define MODULE_EXPORT extern "C" __declspec(dllexport)
#else
#define MODULE_EXPORT extern "C"
#endif

MODULE_EXPORT void gameInit(BWAPI::Game* game) { BWAPI::BroodwarPtr = game; }
MODULE_EXPORT BWAPI::AIModule* newAIModule() { return new ScoutModule(); }
