import type { ActiveCast } from '../casts/active-casts.ts'
import { createFrameState } from '../casts/frame-state.ts'
import type { Frame } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import type { GameRules } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { ENEMY } from '../model/sides.ts'
import { createStatsLookup, type UpgradedStatsCache, type UpgradedStatsLookup } from '../combat/upgraded-stats-cache.ts'
import { getUnitPosition, type Snapshot } from '../tracking/snapshot.ts'
import { addObservedEvents } from './observed-events.ts'
import { CLOAKED, COMPLETED, HIDDEN, NEVER, type FinishedUpgrade } from '../tracking/unit-tracks.ts'
import { createObservation, type UnitObservation } from './unit-observation.ts'
import { listNeutralChanges, type NeutralChange } from './neutral-changes.ts'
import { SideSight } from './side-sight.ts'
import type { SightSources } from './sight-sources.ts'
import { VisibilityGrid } from './visibility-grid.ts'

/** What one side knows of the other players at `frame`. */
export interface Knowledge {
  readonly frame: Frame
  /**
   * The visible units of the slots in `SideSight.isObserved`, whose `observedFrame` equals `frame`, and the remembered
   * ones, sorted by track index.
   */
  readonly observations: readonly UnitObservation[]
  /** Those slots' upgrades that have been seen, sorted by the frame at which they finished. */
  readonly upgrades: readonly FinishedUpgrade[]
  /** Returns the stats of an observed slot's type with `upgrades` alone. */
  readonly getEnemyStats: UpgradedStatsLookup
  /** The side's own casts, and the other casts that it has seen. */
  readonly casts: readonly ActiveCast[]
  /** The changes whose position has been in sight since they happened. */
  readonly neutralChanges: readonly NeutralChange[]
}

const SAMPLES_PER_SEGMENT = 6

/** Maps the id of each upgrade to the unit types that it affects. */
const getAffectedTypes = memoizeByObject(
  ({ upgrades }: GameRules) =>
    new Map(upgrades.map(({ id, effects }) => [id, new Set(effects.flatMap(({ types }) => types))])),
)

/**
 * Tracks what one side has observed. Visibility is sampled once per second from the start of the game, and once more at
 * the requested frame.
 */
export class ObservationHistory {
  readonly #match: Match
  readonly #sides: Int8Array
  readonly #stepFrames: Frame
  readonly #sight: SideSight
  readonly #initialKnowledge: Knowledge
  readonly #neutralChanges: readonly NeutralChange[]
  /** The first sample of each segment. Keeping every sample would cost tens of megabytes and their collection. */
  readonly #checkpoints: Knowledge[] = []
  /** The samples, from its checkpoint on, of the segment that was last used. */
  #segment: Knowledge[] = []
  #sampleCount = 0
  /** The first observation of each enemy in each of its types, in the order of the samples. */
  readonly #firstSightings: UnitObservation[] = []
  readonly #seenTypesByUnit: number[][]
  readonly #explored: VisibilityGrid
  /** For each tile, the frame of the first sample in which it was visible, or `NEVER`. */
  readonly #exploredFrames: Int32Array
  /** The most recently computed knowledge, which is for the frame that `#sight` holds. */
  #latest?: Knowledge

  constructor(match: Match, statsCache: UpgradedStatsCache, sides: Int8Array, sources: readonly SightSources[]) {
    const { rules, terrain } = match
    this.#match = match
    this.#seenTypesByUnit = Array.from(match.tracks.owner, () => [])
    this.#sides = sides
    this.#stepFrames = Math.round(rules.framesPerSecond)
    this.#sight = new SideSight(match, statsCache, sides, sources)
    const getEnemyStats = createStatsLookup(rules, [])
    this.#initialKnowledge = { frame: -1, observations: [], upgrades: [], getEnemyStats, casts: [], neutralChanges: [] }
    this.#neutralChanges = listNeutralChanges(match)
    this.#explored = new VisibilityGrid(terrain.map)
    this.#exploredFrames = new Int32Array(terrain.map.width * terrain.map.height).fill(NEVER)
  }

  getKnowledge(frame: Frame): Knowledge {
    const index = frame / this.#stepFrames
    return Number.isInteger(index) && index < this.#sampleCount ? this.#getSample(index) : this.#moveToFrame(frame)
  }

  getVisibleTiles(frame: Frame): Uint8Array {
    this.#moveToFrame(frame)
    return this.#sight.visibility.toTileArray()
  }

  /** Returns 1 for each tile that was visible in a sample before `frame`. */
  getExploredTiles(frame: Frame): Uint8Array {
    this.#extendHistory(frame)
    const tiles = new Uint8Array(this.#exploredFrames.length)
    for (let tile = 0; tile < tiles.length; tile++) if (this.#exploredFrames[tile] < frame) tiles[tile] = 1
    return tiles
  }

  getFirstSightings(endFrame = this.#match.tracks.frames): readonly UnitObservation[] {
    this.#extendHistory(endFrame)
    return this.#firstSightings.filter(({ observedFrame }) => observedFrame < endFrame)
  }

  #moveToFrame(frame: Frame): Knowledge {
    if (this.#latest?.frame === frame) return this.#latest
    return this.#computeKnowledge(this.#getSample(this.#extendHistory(frame) - 1), frame)
  }

  /** Computes the samples before `frame`, and returns their count. */
  #extendHistory(frame: Frame): number {
    const sampleCount = Math.ceil(Math.min(frame, this.#match.tracks.frames) / this.#stepFrames)
    for (; this.#sampleCount < sampleCount; this.#sampleCount++) {
      const index = this.#sampleCount
      const sample = this.#computeKnowledge(this.#getSample(index - 1), index * this.#stepFrames)
      if (index % SAMPLES_PER_SEGMENT === 0) {
        this.#checkpoints.push(sample)
        this.#segment = []
      }
      this.#segment.push(sample)
      this.#sight.visibility.mergeInto(this.#explored, (tile) => (this.#exploredFrames[tile] = sample.frame))
      for (const observation of sample.observations) {
        const seenTypes = this.#seenTypesByUnit[observation.unit]
        if (seenTypes.includes(observation.type) || this.#sides[observation.owner] !== ENEMY) continue
        seenTypes.push(observation.type)
        this.#firstSightings.push(observation)
      }
    }
    return sampleCount
  }

  /** `index` must be less than `#sampleCount`. */
  #getSample(index: number): Knowledge {
    if (index < 0) return this.#initialKnowledge
    const checkpoint = this.#checkpoints[Math.floor(index / SAMPLES_PER_SEGMENT)]
    if (this.#segment[0] !== checkpoint) this.#segment = [checkpoint]
    const segment = this.#segment
    while (segment.length <= index % SAMPLES_PER_SEGMENT) {
      const previous = segment[segment.length - 1]
      segment.push(this.#computeKnowledge(previous, previous.frame + this.#stepFrames))
    }
    return segment[index % SAMPLES_PER_SEGMENT]
  }

  #computeKnowledge(previous: Knowledge, frame: Frame): Knowledge {
    const state = createFrameState(this.#match, frame)
    this.#sight.update(state)
    const observations = this.#updateObservations(previous.observations, state.snapshot)
    const upgrades = this.#updateUpgrades(previous.upgrades, observations, frame)
    const getEnemyStats =
      upgrades === previous.upgrades ? previous.getEnemyStats : createStatsLookup(this.#match.rules, upgrades)
    const casts = state.casts.flatMap(
      (activeCast) => this.#observeCast(activeCast, previous, observations, frame) ?? [],
    )
    const neutralChanges = this.#updateNeutralChanges(previous.neutralChanges, frame)
    return (this.#latest = { frame, observations, upgrades, getEnemyStats, casts, neutralChanges })
  }

  #updateNeutralChanges(previous: readonly NeutralChange[], frame: Frame): readonly NeutralChange[] {
    const { units } = this.#match.rules
    return addObservedEvents(this.#neutralChanges, previous, frame, ({ neutral: { type, position } }) =>
      this.#sight.isInSight(units[type], position[0], position[1]),
    )
  }

  #updateObservations(previous: readonly UnitObservation[], snapshot: Snapshot): UnitObservation[] {
    const { frame, count, unit, owner, type, x, y, flags } = snapshot
    const sight = this.#sight
    const types = this.#match.rules.units
    const current: UnitObservation[] = []
    let previousIndex = 0
    const retainObservationsBefore = (nextUnit: number): void => {
      for (; previousIndex < previous.length && previous[previousIndex].unit < nextUnit; previousIndex++)
        if (!this.#isDisproved(previous[previousIndex], frame)) current.push(previous[previousIndex])
    }
    for (let row = 0; row < count; row++) {
      if (!sight.isObserved[owner[row]] || flags[row] & HIDDEN) continue
      const isInSight = sight.isInSight(types[type[row]], x[row], y[row])
      if (!(isInSight || sight.isOnRadar(flags[row], x[row], y[row])) || hasTrait(types[type[row]], 'accessory'))
        continue
      retainObservationsBefore(unit[row])
      const lastObservation =
        previousIndex < previous.length && previous[previousIndex].unit === unit[row] ? previous[previousIndex] : null
      if (!isInSight) {
        // A radar shows no type, so it only moves the memory of a unit. The earlier frame keeps it a memory.
        if (!lastObservation || hasTrait(types[type[row]], 'building')) continue
        current.push({
          ...lastObservation,
          position: [x[row], y[row]],
          radius: snapshot.radius[row],
          observedFrame: frame - 1,
        })
        previousIndex++
        continue
      }
      const wasJustSeenUncloaked =
        lastObservation !== null &&
        !(lastObservation.flags & CLOAKED) &&
        frame - lastObservation.observedFrame <= this.#stepFrames
      if (!wasJustSeenUncloaked && !sight.isDetected(flags[row], x[row], y[row])) continue
      current.push(createObservation(snapshot, row))
      if (lastObservation) previousIndex++
    }
    retainObservationsBefore(Infinity)
    return current
  }

  /**
   * Whether the position of a remembered unit is seen empty, or the unit has died in sight since the previous sample.
   * Only a detector shows that a cloaked unit's position is empty, but a death, such as a mine's, needs none.
   * An owner who shares vision has no unit out of sight.
   */
  #isDisproved({ unit, owner, type, position, flags }: UnitObservation, frame: Frame): boolean {
    const { rules, tracks } = this.#match
    const sight = this.#sight
    if (sight.hasSightOf(owner)) return true
    if (
      sight.isInSight(rules.units[type], position[0], position[1]) &&
      sight.isDetected(flags, position[0], position[1])
    )
      return true
    const deathFrame = tracks.death[unit]
    const previousSampleFrame = (Math.ceil(frame / this.#stepFrames) - 1) * this.#stepFrames
    if (deathFrame <= previousSampleFrame || deathFrame > frame) return false
    const [x, y] = getUnitPosition(tracks, unit, deathFrame)
    return sight.visibility.isVisible(x, y)
  }

  /** Adds each finished upgrade that affects a visible, completed unit. Returns `previous` itself if there is none. */
  #updateUpgrades(
    previous: readonly FinishedUpgrade[],
    observations: readonly UnitObservation[],
    frame: Frame,
  ): readonly FinishedUpgrade[] {
    const { rules, tracks } = this.#match
    const isShown = ({ slot, upgrade }: FinishedUpgrade): boolean => {
      if (!this.#sight.isObserved[slot]) return false
      const affectedTypes = getAffectedTypes(rules).get(upgrade)
      return observations.some(
        ({ owner, type, flags, observedFrame }) =>
          observedFrame === frame && flags & COMPLETED && owner === slot && affectedTypes?.has(type),
      )
    }
    return addObservedEvents(tracks.upgrades, previous, frame, isShown)
  }

  /** Returns the part of `activeCast` that the side knows of. A fixed area is remembered until it ends. */
  #observeCast(
    activeCast: ActiveCast,
    previous: Knowledge,
    observations: readonly UnitObservation[],
    frame: Frame,
  ): ActiveCast | undefined {
    const { cast, center, units } = activeCast
    if (this.#sight.hasSightOf(cast.owner)) return activeCast
    if (!center) {
      const visibleUnits = units.filter((unit) =>
        observations.some((observation) => observation.unit === unit && observation.observedFrame === frame),
      )
      return visibleUnits.length > 0 ? { cast, center, units: visibleUnits } : undefined
    }
    if (this.#sight.visibility.isVisible(center[0], center[1])) return activeCast
    return cast.spell.onCarrierDeath ? undefined : previous.casts.find((known) => known.cast === cast)
  }
}
