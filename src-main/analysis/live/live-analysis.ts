// Runs the pipeline of a replay on a bot's live state, by replacing the stages that read the game's history.
import type { FrameState } from '../casts/frame-state.ts'
import { GameAnalysis } from '../game-analysis.ts'
import { getDistance, TILE_SIZE } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import type { Player } from '../model/replay-info.ts'
import { MAX_LIVE_SLOT } from '../model/requests/bot.ts'
import { hasTrait } from '../model/unit-types.ts'
import { ENEMY, FRIEND, getSides } from '../model/sides.ts'
import { ThreatModel } from '../threat/threat-model.ts'
import type { ThreatQuery, Viewpoint } from '../model/threat-query.ts'
import { createZoneRegion } from '../combat/range-region.ts'
import type { ThreatSource } from '../threat/threat-source.ts'
import { UpgradedStatsCache } from '../combat/upgraded-stats-cache.ts'
import type { GameReconstruction } from '../tracking/game-reconstruction.ts'
import type { Snapshot } from '../tracking/snapshot.ts'
import { HIDDEN, NEVER } from '../tracking/unit-tracks.ts'
import type { KnownUnit, Sighting } from '../vision/unit-observation.ts'
import { listNeutralChanges } from '../vision/neutral-changes.ts'
import type { Knowledge } from '../vision/observation-history.ts'
import { SideSight } from '../vision/side-sight.ts'
import { VisionModel } from '../vision/vision-model.ts'
import { createLiveFrame, type LiveFrame } from './live-frame.ts'
import { LiveState, type StateUpdate } from './live-state.ts'

type Side = typeof FRIEND | typeof ENEMY

class LiveVisionModel extends VisionModel {
  readonly #match: Match
  readonly #analysis: LiveAnalysis
  readonly #statsCache: UpgradedStatsCache
  readonly #sights = new Map<Side, { readonly sight: SideSight; revision: number }>()
  #knownEnemies?: { readonly key: string; readonly enemies: KnownUnit[] }

  constructor(analysis: LiveAnalysis) {
    super(analysis.match)
    this.#match = analysis.match
    this.#analysis = analysis
    this.#statsCache = new UpgradedStatsCache(analysis.match)
  }

  override getFrameState(): FrameState {
    return this.#analysis.currentFrame
  }

  override getKnowledge(): Knowledge {
    const { frame, upgrades } = this.#analysis.state
    const { observations, casts } = this.#analysis.currentFrame
    const neutralChanges = listNeutralChanges(this.#match)
    return { frame, observations, upgrades, casts, neutralChanges, getEnemyStats: this.#statsCache.getLookup(frame) }
  }

  override getKnownEnemies(viewpoint: Viewpoint): KnownUnit[] {
    const { player, active = true, memory = true, memoryHalfLife } = viewpoint
    const key = [this.#analysis.state.revision, player, active, memory, memoryHalfLife].join()
    if (this.#knownEnemies?.key !== key) this.#knownEnemies = { key, enemies: super.getKnownEnemies(viewpoint) }
    return this.#knownEnemies.enemies
  }

  override listSightings(): readonly Sighting[] {
    return [...this.#analysis.state.sightings.values()]
  }

  override getVisibleTiles(): Uint8Array {
    return this.getSight(FRIEND).visibility.toTileArray()
  }

  /** Returns what the known units of `side` see. */
  getSight(side: Side): SideSight {
    const { state, currentFrame } = this.#analysis
    const sides = getSides(this.#match, state.player)
    const createSight = (): SideSight =>
      new SideSight(
        this.#match,
        this.#statsCache,
        sides.map((value) => value * side),
      )
    const entry = this.#sights.getOrInsertComputed(side, () => ({ sight: createSight(), revision: -1 }))
    if (entry.revision === state.revision) return entry.sight
    // The other side's units are left out, because a remembered one must not count as an attacker that reveals itself.
    const { snapshot, casts } = currentFrame
    const flags: Snapshot['flags'] = snapshot.flags.map((value, row) =>
      sides[snapshot.owner[row]] === side ? value : HIDDEN,
    )
    entry.sight.update({ snapshot: { ...snapshot, flags }, casts })
    entry.revision = state.revision
    return entry.sight
  }
}

class LiveThreatModel extends ThreatModel {
  readonly #state: LiveState

  constructor({ match, vision, state }: LiveAnalysis) {
    super(match, vision)
    this.#state = state
  }

  override getSources(query: ThreatQuery): ThreatSource[] {
    const sources = super.getSources(query)
    for (const { center, radius, damagePerSecond, layer } of this.#state.dangers) {
      if (layer ? layer !== query.layer : query.layer === 'detection') continue
      const target = this.getTargetType(query)
      const [x, y] = center
      const range = createZoneRegion({ left: x, top: y, right: x, bottom: y }, radius, target)
      const source = { unit: null, type: target.id, position: center, radius: 0, damagePerSecond, range }
      sources.push({ ...source, remembered: false, detectorRanges: null })
    }
    return sources
  }
}

function createPlayers({ friendlySlots }: LiveState): Player[] {
  return Array.from({ length: MAX_LIVE_SLOT + 1 }, (_, slot) => ({
    slot,
    name: `slot ${slot}`,
    race: 'Terran',
    team: friendlySlots.has(slot) ? 1 : 2,
    observer: false,
    computer: false,
    color: '#ffffff',
    apm: 0,
    opener: { source: 'recorded', buildings: '' },
    start: null,
  }))
}

/** The analysis of a running game. It answers queries for `state.frame` and `state.player`, in the `known` view. */
export class LiveAnalysis extends GameAnalysis {
  readonly state: LiveState
  readonly #players: Player[]
  #currentFrame?: LiveFrame
  #vision?: LiveVisionModel
  #threat?: ThreatModel

  /** `game` supplies the map and the rules. */
  constructor(game: GameAnalysis, player: number, allies: readonly number[]) {
    const state = new LiveState(game.rules, game.terrain.map, player, allies)
    const players = createPlayers(state)
    const map = { ...game.terrain.map, creep: state.creep }
    const info = { ...game.info, kind: 'replay', frames: NEVER, players } as const
    super({ info, map, replay: null }, { terrain: { ...game.terrain, map } })
    this.coordinateSystem = game.coordinateSystem
    this.state = state
    this.#players = players
  }

  applyUpdate(update: StateUpdate): void {
    this.state.applyUpdate(update)
    if (!this.#players[this.state.player].start) this.#identifyPlayer()
  }

  /** Extends `viewpoint` with the state's revision. The planner's caches are keyed by the whole viewpoint. */
  addRevision(viewpoint: Viewpoint): Viewpoint & { readonly revision: number } {
    return { ...viewpoint, revision: this.state.revision }
  }

  get currentFrame(): LiveFrame {
    if (this.#currentFrame?.revision !== this.state.revision)
      this.#currentFrame = createLiveFrame(this.rules, this.state)
    return this.#currentFrame
  }

  override get reconstruction(): GameReconstruction {
    return this.currentFrame.reconstruction
  }

  override get vision(): LiveVisionModel {
    return (this.#vision ??= new LiveVisionModel(this))
  }

  override get threat(): ThreatModel {
    return (this.#threat ??= new LiveThreatModel(this))
  }

  /** Infers the player's race from their units, and their start from a town hall on a start location. */
  #identifyPlayer(): void {
    const { player, units } = this.state
    const ownUnits = [...units.values()].filter(({ owner }) => owner === player)
    const townHalls = ownUnits.filter(({ type }) => hasTrait(this.rules.units[type], 'townHall'))
    const start = townHalls
      .flatMap(({ x, y }) =>
        this.terrain.map.starts.filter(({ position }) => getDistance(position, [x, y]) < TILE_SIZE),
      )
      .at(0)
    const unit = townHalls.at(0) ?? ownUnits.at(0)
    const race = (unit && this.rules.units[unit.type].race) ?? this.#players[player].race
    this.#players[player] = { ...this.#players[player], race, start: start?.position ?? null }
  }
}
