import { createFrameState, type FrameState } from '../casts/frame-state.ts'
import type { Frame } from '../grid/coordinates.ts'
import { createInputError } from '../input-error.ts'
import type { Match } from '../model/match.ts'
import { DEFAULT_MEMORY_HALF_LIFE_SECONDS } from '../model/requests/defaults.ts'
import { hasTrait } from '../model/unit-types.ts'
import { ENEMY, getPlayer, getSides } from '../model/sides.ts'
import type { Viewpoint } from '../model/threat-query.ts'
import { UpgradedStatsCache } from '../combat/upgraded-stats-cache.ts'
import { countFramesUpTo, findLatestEvent } from '../tracking/timeline.ts'
import { COMPLETED, HIDDEN } from '../tracking/unit-tracks.ts'
import {
  createKnownUnit,
  createObservation,
  type UnitObservation,
  type KnownUnit,
  type Sighting,
} from './unit-observation.ts'
import { applyNeutralChanges, listNeutralChanges, type NeutralObstacle } from './neutral-changes.ts'
import { ObservationHistory, type Knowledge } from './observation-history.ts'
import { listObservedSlots, listSightSources } from './sight-sources.ts'

/** A remembered unit is dropped below this weight, which is reached after four half-lives. */
const MIN_MEMORY_WEIGHT = 1 / 16

/** The values of `VisionModel.getFogOfWar`. A tile that was never seen is 0. */
export const EXPLORED = 1
export const VISIBLE = 2

/**
 * Computes what each player sees and has seen, at any frame of one match. See
 * docs/internals/vision.md for the rules.
 */
export class VisionModel {
  readonly #match: Match
  readonly #statsCache: UpgradedStatsCache
  readonly #historyByPlayer = new Map<number, ObservationHistory>()
  /** Allies with the same sight sources have one history. */
  readonly #historyBySources = new Map<string, ObservationHistory>()
  readonly #observedSlotsByPlayer = new Map<number, { readonly frame: Frame; readonly slots: readonly number[] }[]>()
  #frameState?: FrameState

  constructor(match: Match) {
    this.#match = match
    this.#statsCache = new UpgradedStatsCache(match)
  }

  /** Returns the units and spells of all players, seen or not. */
  getFrameState(frame: Frame): FrameState {
    if (this.#frameState?.snapshot.frame !== frame) this.#frameState = createFrameState(this.#match, frame)
    return this.#frameState
  }

  /** As `getFrameState`, but in the `known` view it depends on no later frame. */
  getViewedState({ frame, view }: Pick<Viewpoint, 'frame' | 'view'>): FrameState {
    return this.getFrameState(view === 'known' ? this.#getObservedFrame(frame) : frame)
  }

  /** Returns the other players' units, upgrades and casts that `player` knows of at `frame`. */
  getKnowledge(player: number, frame: Frame): Knowledge {
    const knowledge = this.#getHistory(player).getKnowledge(this.#getObservedFrame(frame))
    if (knowledge.frame === frame) return knowledge
    return { ...knowledge, casts: knowledge.casts.filter(({ cast }) => frame < cast.endFrame) }
  }

  /** Returns the neutrals that exist. In the `known` view, each is as it was last seen. */
  getNeutrals({ frame, player, view }: Viewpoint): ReadonlySet<NeutralObstacle> {
    const match = this.#match
    const changes =
      view === 'known' && player !== null ? this.getKnowledge(player, frame).neutralChanges : listNeutralChanges(match)
    return applyNeutralChanges(match, changes, frame)
  }

  /**
   * Returns the slots whose rows of a snapshot must not be read from `viewpoint`, because `getKnownUnits` replaces them:
   * in the `known` view the enemies and the allies who share no vision at that frame, and otherwise none.
   */
  getObservedSlots({ frame, player, view }: Pick<Viewpoint, 'frame' | 'player' | 'view'>): readonly number[] {
    if (view !== 'known' || player === null) return []
    const timeline = this.#observedSlotsByPlayer.getOrInsertComputed(player, () =>
      listSightSources(this.#match, player).map((sources) => ({
        frame: sources.frame,
        slots: listObservedSlots(getSides(this.#match, player), sources.slots),
      })),
    )
    return (findLatestEvent(timeline, this.#getObservedFrame(frame)) ?? timeline[0]).slots
  }

  /** Returns the visible and the remembered units of the slots in `getObservedSlots`. */
  getKnownUnits(viewpoint: Viewpoint): KnownUnit[] {
    const observedSlots = this.getObservedSlots(viewpoint)
    return this.#listKnownUnits(viewpoint, (owner) => observedSlots.includes(owner))
  }

  /** Returns the enemy units known from `viewpoint`, armed or not, excluding what-if units. */
  getKnownEnemies(viewpoint: Viewpoint): KnownUnit[] {
    const { frame, player, view } = viewpoint
    if (player === null) return []
    const sides = getSides(this.#match, player)
    if (view === 'known') return this.#listKnownUnits(viewpoint, (owner) => sides[owner] === ENEMY)
    const { snapshot } = this.getFrameState(frame)
    const enemies: KnownUnit[] = []
    for (let row = 0; row < snapshot.count; row++)
      if (sides[snapshot.owner[row]] === ENEMY && !(snapshot.flags[row] & HIDDEN))
        enemies.push(createKnownUnit(createObservation(snapshot, row), snapshot.flags[row], false, 1))
    return enemies
  }

  #listKnownUnits(viewpoint: Viewpoint, isIncluded: (owner: number) => boolean): KnownUnit[] {
    const { frame, player, view, active = true, memory = true } = viewpoint
    const { memoryHalfLife = DEFAULT_MEMORY_HALF_LIFE_SECONDS } = viewpoint
    if (player === null || view !== 'known') return []
    if (!(memoryHalfLife > 0)) throw createInputError('query.invalidHalfLife', { memoryHalfLife })
    const { rules } = this.#match
    const knownUnits: KnownUnit[] = []
    const knowledge = this.getKnowledge(player, frame)
    for (const observation of knowledge.observations) {
      const ageFrames = knowledge.frame - observation.observedFrame
      if (!(ageFrames > 0 ? memory : active) || !isIncluded(observation.owner)) continue
      const type = rules.units[observation.type]
      const isBuilding = hasTrait(type, 'building')
      const weight =
        isBuilding || hasTrait(type, 'mine') ? 1 : 0.5 ** (ageFrames / rules.framesPerSecond / memoryHalfLife)
      // A building observed under construction is assumed complete once its build time has elapsed.
      const flags = isBuilding && ageFrames >= type.buildFrames ? observation.flags | COMPLETED : observation.flags
      if (weight >= MIN_MEMORY_WEIGHT) knownUnits.push(createKnownUnit(observation, flags, ageFrames > 0, weight))
    }
    return knownUnits
  }

  /** Returns 1 for each tile visible to `player`, in row-major order. */
  getVisibleTiles(player: number, frame: Frame): Uint8Array {
    return this.#getHistory(player).getVisibleTiles(this.#getObservedFrame(frame))
  }

  /** Returns `VISIBLE`, `EXPLORED` or 0 for each tile, in row-major order. */
  getFogOfWar(player: number, frame: Frame): Uint8Array {
    const history = this.#getHistory(player)
    const observedFrame = this.#getObservedFrame(frame)
    const tiles = history.getExploredTiles(observedFrame)
    const visibleTiles = history.getVisibleTiles(observedFrame)
    for (let tile = 0; tile < tiles.length; tile++) if (visibleTiles[tile]) tiles[tile] = VISIBLE
    return tiles
  }

  /**
   * Returns the first observation of each enemy unit or building before `endFrame` or over the whole game, sorted by
   * `observedFrame`, which is accurate to a second. A unit that changes type has one for each type in which it was seen.
   */
  getFirstSightings(player: number, endFrame?: Frame): readonly UnitObservation[] {
    return this.#getHistory(player).getFirstSightings(endFrame && this.#getObservedFrame(endFrame))
  }

  /** As `getFirstSightings`, with only the fields that a running game also has. */
  listSightings(player: number, endFrame: Frame): readonly Sighting[] {
    return this.getFirstSightings(player, endFrame)
  }

  /** Returns the frame of the last line of a state file up to `frame`, or `frame` itself for other tracks. */
  #getObservedFrame(frame: Frame): Frame {
    const { lineFrames } = this.#match.tracks
    return lineFrames?.[countFramesUpTo(lineFrames, frame) - 1] ?? frame
  }

  #getHistory(player: number): ObservationHistory {
    const match = this.#match
    return this.#historyByPlayer.getOrInsertComputed(player, () => {
      const sources = listSightSources(match, player)
      return this.#historyBySources.getOrInsertComputed(
        JSON.stringify([getPlayer(match, player).team, sources]),
        () => new ObservationHistory(match, this.#statsCache, getSides(match, player), sources),
      )
    })
  }
}
