import type { Player } from '../../../model/replay-info.ts'
import type { GameRules } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { createInputError } from '../../../input-error.ts'
import type { Terrain } from '../../../terrain/terrain.ts'
import type { GameReconstruction } from '../../../tracking/game-reconstruction.ts'
import { computeBuildOrder, type ProductionStart } from '../../../tracking/build-order.ts'
import { packEvidence } from '../../../tracking/evidence.ts'
import { simulateMovement } from '../../../tracking/movement/simulate-movement.ts'
import { packTracks } from '../../../tracking/pack-tracks.ts'
import type { FinishedUpgrade } from '../../../tracking/unit-tracks.ts'
import { readEconomy } from '../economy/read-economy.ts'
import { LIMITS } from '../limits.ts'
import { findResourceType } from '../map/neutrals.ts'
import type { Replay } from '../replay/replay.ts'
import { findUpgradeByName, getStarCraft2Rules } from '../rules.ts'
import { pinBuildingKeys, resolveBuildingPositions } from './building-positions.ts'
import { CastCollector } from './casts.ts'
import { iterateCommands, type Command } from './commands.ts'
import { addInitialOrders, assignBuilders } from './default-behaviors.ts'
import {
  getBirthFrame,
  readLifecycles,
  getPositionTolerance,
  type UnitLifecycle,
  getInitialType,
} from './lifecycles.ts'
import { MoverFactory } from './mover-factory.ts'
import { findNeutralDeathFrames, findPlateDeathFrames, listSpawnedNeutrals } from './neutral-deaths.ts'
import { OrderCollector } from './order-collector.ts'
import { findHallucinations, findProducers, linkMorphs } from './unit-creation.ts'
import { addDeathObservations } from './observations.ts'
import { listWeaponZones } from './weapon-zones.ts'
import { buildAnnotatedTracks } from './annotated-tracks.ts'

/**
 * Reconstructs a StarCraft II game. Types, births and deaths are recorded in the replay; only the positions between
 * observations are estimated.
 */
export function trackGame(replay: Replay, players: readonly Player[], terrain: Terrain): GameReconstruction {
  const rules = getStarCraft2Rules(replay)
  const teams = new Map(players.filter(({ observer }) => !observer).map(({ slot, team }) => [slot, team]))
  const lifecyclesByTag = readLifecycles(replay, new Set(teams.keys()))
  const allLifecycles = [...lifecyclesByTag.values()]
  const tolerance = getPositionTolerance(replay)
  const producers = findProducers(allLifecycles)
  const hallucinations = findHallucinations(allLifecycles, producers)
  const morphSources = linkMorphs(allLifecycles, tolerance)
  const isTracked = (lifecycle: UnitLifecycle): boolean =>
    !hasTrait(getInitialType(lifecycle), 'egg') &&
    !hallucinations.has(lifecycle) &&
    getBirthFrame(lifecycle) < lifecycle.deathFrame &&
    getBirthFrame(lifecycle) <= replay.loops
  const lifecycles = allLifecycles.filter(isTracked)
  const unitLoopCount = lifecycles.reduce(
    (sum, lifecycle) => sum + Math.min(lifecycle.deathFrame, replay.loops) - getBirthFrame(lifecycle),
    0,
  )
  if (unitLoopCount > LIMITS.unitLoops) throw createInputError('starcraft2.tooManyUnitFrames')

  const resourceTags = replay.tracker.flatMap((event) =>
    event.kind === 'born' && event.player === 0 && findResourceType(event.name) ? event.tag : [],
  )
  const collector = new OrderCollector(
    lifecyclesByTag,
    new Map(lifecycles.map((lifecycle, index) => [lifecycle, index])),
    new Set(resourceTags),
    teams,
  )
  const castCollector = new CastCollector(replay.build, lifecyclesByTag)
  const abilityCommands: Command[] = []
  for (const command of iterateCommands(replay)) {
    collector.addCommand(command)
    castCollector.addCommand(command)
    if (command.action === 'ability' && command.target) abilityCommands.push(command)
  }
  addInitialOrders(lifecycles, producers, collector, terrain)
  assignBuilders(lifecycles, morphSources, collector.buildCommands, tolerance)
  addDeathObservations(allLifecycles, tolerance)
  resolveBuildingPositions(lifecycles, collector, tolerance)

  const upgrades = readFinishedUpgrades(replay)
  const moverFactory = new MoverFactory(rules, upgrades, teams, replay.loops)
  const movers = lifecycles.map((lifecycle) => moverFactory.createMover(lifecycle))
  const slotsWithCommands = new Set(players.filter(({ computer }) => replay.game && !computer).map(({ slot }) => slot))
  const annotatedTracks = buildAnnotatedTracks(
    lifecycles,
    movers,
    simulateMovement(terrain, movers),
    morphSources,
    slotsWithCommands,
  ).map((track) => pinBuildingKeys(track, lifecyclesByTag.get(track.tag ?? 0)))
  const neutralDeathFrames = findNeutralDeathFrames(replay, terrain.map)
  const tracks = packTracks(annotatedTracks, {
    source: 'estimated',
    hasRecordedLifecycles: true,
    nonDeathEndUnits: annotatedTracks.flatMap(({ endsAlive }, unit) => (endsAlive ? unit : [])),
    weaponZones: annotatedTracks.flatMap(({ tag = 0 }, unit) =>
      listWeaponZones(lifecyclesByTag.get(tag) as UnitLifecycle).map((zone) => ({ unit, ...zone })),
    ),
    frames: replay.loops,
    upgrades,
    neutralRemovalFrames: neutralDeathFrames,
  })
  return {
    tracks: {
      ...tracks,
      spawnedNeutrals: listSpawnedNeutrals(replay),
      plateRemovalFrames: findPlateDeathFrames(replay, terrain.map),
    },
    buildOrder: computeBuildOrder(
      tracks,
      rules,
      upgrades.map((upgrade) => toStartedResearch(rules, upgrade)),
    ),
    casts: castCollector.listCasts(rules, tracks),
    untracked: [],
    economy: readEconomy(replay, terrain, {
      rules,
      tracks,
      slots: [...teams.keys()],
      lifecycles: allLifecycles.filter((lifecycle) => !hallucinations.has(lifecycle)),
      producers,
      abilityCommands,
    }),
    evidence: packEvidence(annotatedTracks.map(({ notes }) => notes)),
  }
}

export function readFinishedUpgrades({ tracker }: Pick<Replay, 'tracker'>): FinishedUpgrade[] {
  const seenKeys = new Set<string>()
  return tracker.flatMap((event) => {
    const upgrade =
      event.kind === 'upgrade' && !seenKeys.has(`${event.player} ${event.name}`) && findUpgradeByName(event.name)
    if (!upgrade) return []
    seenKeys.add(`${event.player} ${event.name}`)
    return { ...upgrade, slot: event.player, frame: event.loop }
  })
}

/** Only the completion is recorded, so the start is the completion frame minus the research time. */
function toStartedResearch(rules: GameRules, { slot, upgrade, level, frame }: FinishedUpgrade): ProductionStart {
  const startFrame: Frame = frame - rules.upgrades[upgrade].levels[level - 1].frames
  return { slot, frame: Math.max(0, startFrame), kind: 'upgrade', id: upgrade }
}
