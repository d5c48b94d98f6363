// The script of the sample game. Terran walls its ramp, then occupies the hill with tanks and turrets. Protoss takes
// losses by moving and flying directly over the hill, returns by the bridge, and loses its army to the tanks at
// Terran's natural. Coordinates are in tiles.
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { parseClockSeconds } from '../../src-main/analysis/model/clock.ts'
import type { MapData } from '../../src-main/analysis/model/map-data.ts'
import type { TimedCommand } from '../replay-writer/write-commands.ts'
import {
  createAddonStep,
  createSupplyWaitStep,
  createBuildStep,
  createBuildNearStep,
  scheduleBuildOrder,
  createResearchStep,
  createBaseBuildStep,
  createTrainStep,
  type BuildStep,
} from './build-order.ts'
import { MAIN, NATURAL, rotateHalfTurn, THIRD } from './sample-map.ts'
import { ScriptedPlayer, getUnitType } from './scripted-player.ts'
import { Squad } from './squad.ts'
import { Simulation } from './simulation.ts'

const GATE_TILE = [32, 22] as const

const createTrainSteps = (count: number, name: string): BuildStep[] =>
  new Array<BuildStep>(count).fill(createTrainStep(name))

// prettier-ignore
const TERRAN_BUILD_ORDER = [
  createSupplyWaitStep(9), createBuildStep('depot', [33, 20]), createSupplyWaitStep(11), createBuildStep('barracks', GATE_TILE), createSupplyWaitStep(12), createBaseBuildStep('refinery', MAIN),
  createSupplyWaitStep(15), createBuildNearStep('factory', [23, 14]), ...createTrainSteps(2, 'marine'), createAddonStep('machine shop'), createTrainStep('marine'),
  createTrainStep('siege tank'), createBaseBuildStep('command center', NATURAL), createResearchStep('Tank_Siege_Mode'), createTrainStep('siege tank'),
  createBuildNearStep('engineering bay', [15, 24]), createTrainStep('marine'), createTrainStep('siege tank'), createBuildNearStep('factory', [23, 19]),
  createTrainStep('siege tank'), createAddonStep('machine shop'), createBuildNearStep('turret', [60, 56]), createBuildNearStep('turret', [67, 58]), createTrainStep('siege tank'),
  createBuildNearStep('turret', [65, 51]), createTrainStep('vulture'), createBaseBuildStep('refinery', NATURAL), createTrainStep('siege tank'), createTrainStep('vulture'),
  createBuildNearStep('factory', [22, 25]), createResearchStep('Ion_Thrusters'), ...createTrainSteps(3, 'vulture'), createBuildNearStep('turret', [70, 62]),
  createTrainStep('siege tank'), createBuildNearStep('armory', [20, 6]), ...createTrainSteps(2, 'vulture'), createTrainStep('siege tank'),
  createBuildStep('bunker', [53, 21]), ...createTrainSteps(2, 'vulture'), createResearchStep('Terran_Vehicle_Weapons'), createTrainStep('siege tank'),
  createBaseBuildStep('command center', THIRD), ...createTrainSteps(2, 'vulture'), createTrainStep('siege tank'), ...createTrainSteps(4, 'vulture'),
]

// prettier-ignore
const PROTOSS_BUILD_ORDER = [
  createSupplyWaitStep(8), createBuildStep('pylon', [104, 92]), createSupplyWaitStep(10), createBuildNearStep('gateway', [99, 90]), createSupplyWaitStep(12),
  createBaseBuildStep('assimilator', rotateHalfTurn(MAIN)), createSupplyWaitStep(13), createBuildNearStep('cybernetics core', [105, 96]), createTrainStep('zealot'),
  createTrainStep('dragoon'), createResearchStep('Singularity_Charge'), createTrainStep('dragoon'), createBaseBuildStep('nexus', rotateHalfTurn(NATURAL)), createTrainStep('dragoon'),
  createBuildNearStep('gateway', [100, 95]), createBuildNearStep('robotics facility', [107, 88]), ...createTrainSteps(2, 'dragoon'),
  createBuildStep('pylon', [75, 90]), ...createTrainSteps(2, 'dragoon'), createBuildNearStep('gateway', [101, 85]), createTrainStep('shuttle'),
  ...createTrainSteps(3, 'zealot'), ...createTrainSteps(2, 'dragoon'), createBaseBuildStep('assimilator', rotateHalfTurn(NATURAL)), createTrainStep('zealot'),
  createBuildNearStep('forge', [78, 92]), ...createTrainSteps(3, 'dragoon'), createBuildNearStep('photon cannon', [71, 91]),
  createBuildNearStep('citadel of adun', [110, 84]), ...createTrainSteps(6, 'dragoon'), createResearchStep('Leg_Enhancements'),
  createBaseBuildStep('nexus', rotateHalfTurn(THIRD)), ...createTrainSteps(6, 'zealot'),
]

function createTimedActions(terran: ScriptedPlayer, protoss: ScriptedPlayer): Record<string, () => unknown> {
  const [marines, frontTanks, rearTanks, raiders] = [1, 2, 3, 4].map((hotkey) => new Squad(terran, hotkey))
  const [army, secondArmy, shuttle] = [1, 2, 3].map((hotkey) => new Squad(protoss, hotkey))
  const [scv, gate, defenders, reserves] = Array.from({ length: 4 }, () => new Squad(terran))
  const [probe, cargo] = [new Squad(protoss), new Squad(protoss)]
  const landCommand = { kind: 'land', order: 0, tile: GATE_TILE, type: getUnitType('barracks').id } as const
  return {
    '0:03': () => {
      terran.issueCommand({ kind: 'chat', sender: terran.slot, text: 'This game is scripted. Nobody played it.' })
    },
    '1:20': () => probe.addUnits({ probe: 1 }).moveThrough([64, 56], [46, 22]),
    '2:05': () => scv.addUnits({ scv: 1 }).moveThrough([28, 57], [72, 90], [108, 94]),
    '2:20': () => probe.moveThrough([84, 18], [100, 55], [110, 97]),
    '3:10': () => scv.moveThrough([100, 55], [52, 17]),
    '3:25': () => marines.addUnits({ marine: 2 }).moveThrough([30, 22]),
    '3:45': () => army.addUnits({ zealot: 1, dragoon: 1 }).attackMove([41, 22]),
    '4:24': () => army.moveThrough([62, 38]),
    '4:45': () => army.moveThrough([70, 82]),
    '5:10': () =>
      gate
        .addUnits({ barracks: 1 })
        .issueCommand({ kind: 'liftOff', position: [1088, 752] })
        .moveThrough([32, 17]),
    '5:16': () => marines.addUnits({ marine: 1 }).attackMove([55, 24]),
    '5:20': () => frontTanks.addUnits({ 'siege tank': 2 }).moveThrough([54, 22]),
    '5:40': () => army.addUnits({ dragoon: 3 }).moveThrough([70, 81]),
    '5:50': () => marines.attackMove([64, 61]),
    '5:54': () => frontTanks.addUnits({ 'siege tank': 1 }).moveThrough([63, 52]),
    '6:22': () => frontTanks.spreadUnits([69, 56], [57, 55], [64, 55]),
    '6:30': () => frontTanks.enterSiegeMode(),
    '6:56': () => rearTanks.addUnits({ 'siege tank': 2 }).moveThrough([62, 50]),
    '7:00': () => army.addUnits({ dragoon: 4 }).moveThrough([69, 80]),
    '7:24': () => rearTanks.spreadUnits([60, 60], [68, 61]),
    '7:26': () => raiders.addUnits({ vulture: 2 }).moveThrough([56, 22]),
    '7:32': () => rearTanks.enterSiegeMode(),
    '7:40': () => army.moveThrough([44, 40]),
    '7:52': () => army.removeUnits(3).moveThrough([42, 41]),
    '7:55': () => marines.removeUnits(1),
    '7:56': () => shuttle.addUnits({ shuttle: 1 }).moveThrough([76, 88]),
    '8:00': () => cargo.addUnits({ zealot: 4 }).moveThrough([76, 88]),
    '8:05': () => raiders.addUnits({ vulture: 3 }).moveThrough([82, 36], [100, 55], [92, 72]),
    '8:10': () => army.removeUnits(1).moveThrough([28, 57], [36, 72]),
    '8:26': () => cargo.boardTransport(shuttle),
    '8:28': () => secondArmy.addUnits({ dragoon: 5 }).moveThrough([72, 86]),
    '8:30': () => defenders.addUnits({ 'siege tank': 2, vulture: 2 }).moveThrough([52, 24]),
    '8:32': () => shuttle.unloadAt([50, 18]),
    '8:42': () => raiders.attackMove([74, 84]),
    '8:54': () => raiders.removeUnits(2).moveThrough([100, 55], [82, 36]),
    '8:58': () => secondArmy.addUnits({ dragoon: 3, zealot: 1 }).moveThrough([70, 80]),
    '9:02': () => [cargo.attackMove([52, 9]), shuttle.moveThrough([64, 12])],
    '9:04': () => defenders.attackMove([52, 11]),
    '9:16': () => cargo.removeUnits(4),
    '9:18': () => secondArmy.moveThrough([42, 75], [28, 57], [38, 42]),
    '9:20': () => defenders.addUnits({ 'siege tank': 1, vulture: 3 }).moveThrough([55, 24]),
    '9:22': () => [frontTanks, rearTanks].map((tanks) => tanks.issueCommand({ kind: 'unsiege' })),
    '9:27': () => [frontTanks.spreadUnits([55, 27], [58, 26], [53, 24]), rearTanks.spreadUnits([56, 24], [59, 23])],
    '9:32': () => army.moveThrough([28, 57], [35, 44]),
    '9:40': () => gate.issueCommand(landCommand),
    '9:42': () => defenders.releaseUnits().addUnits({ 'siege tank': 3 }).spreadUnits([51, 21], [57, 21], [54, 18]),
    '9:48': () => [defenders, frontTanks, rearTanks].map((tanks) => tanks.enterSiegeMode()),
    '9:55': () => [secondArmy.attackMove([55, 24]), army.attackMove([55, 24]), raiders.attackMove([52, 34])],
    '10:04': () => secondArmy.removeUnits(3).attackMove([55, 24]),
    '10:09': () => [secondArmy.removeUnits(4).attackMove([55, 24]), army.removeUnits(2).attackMove([55, 24])],
    '10:13': () => secondArmy.removeUnits(3).moveThrough([38, 42]),
    // A replay shows that a unit survived only if it is selected later.
    '10:15': () => [defenders, frontTanks, rearTanks].map((tanks) => tanks.issueCommand({ kind: 'unsiege' })),
    '10:17': () => [raiders, reserves.addUnits({ vulture: 5 })].map((vultures) => vultures.attackMove([38, 42])),
    '10:18': () => {
      protoss.issueCommand({ kind: 'leaveGame' })
    },
  }
}

/** Simulates the script on `map` and returns both players' commands. Terran is in slot 0 and Protoss in slot 1. */
export function runGameScript(map: MapData): TimedCommand[] {
  const world = new Simulation(map)
  // The game creates the last slot's units first.
  const protoss = new ScriptedPlayer(world, 1, 'nexus', rotateHalfTurn(MAIN))
  const terran = new ScriptedPlayer(world, 0, 'command center', MAIN)
  scheduleBuildOrder(terran, TERRAN_BUILD_ORDER, { maxWorkers: 36, supplyStep: createBuildNearStep('depot', [11, 26]) })
  scheduleBuildOrder(protoss, PROTOSS_BUILD_ORDER, {
    maxWorkers: 36,
    supplyStep: createBuildNearStep('pylon', [108, 84]),
  })
  const timedActions = Object.entries(createTimedActions(terran, protoss)).map(([clock, action]) => ({
    frame: Math.round(parseClockSeconds(clock) * BROOD_WAR.framesPerSecond),
    action,
  }))
  for (const { frame, action } of timedActions) world.scheduleOnce(frame, action)
  world.runUntil(Math.max(...timedActions.map(({ frame }) => frame)) + 1)
  return world.commands
}
