// Finds when a player first saw given enemies. `VisionModel` answers the same by the same rules, but computes the whole
// game's vision. This computes only the seconds in which an observer is near a target.
import { applyCloaking, listActiveCasts } from '../../../casts/active-casts.ts'
import { UpgradedStatsCache } from '../../../combat/upgraded-stats-cache.ts'
import { getDistance, TILE_SIZE, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { memoizeByObject } from '../../../memoize-by-object.ts'
import type { Match } from '../../../model/match.ts'
import { getSides } from '../../../model/sides.ts'
import { createSnapshot, type Snapshot } from '../../../tracking/snapshot.ts'
import { HIDDEN } from '../../../tracking/unit-tracks.ts'
import { SideSight } from '../../../vision/side-sight.ts'
import { listSightSources } from '../../../vision/sight-sources.ts'
import { getSampleBefore, SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../../samples.ts'
import { findContactSamples, getGroupBit, listWatchtowers } from './contact-samples.ts'

/** Added to an observer's sight: a building's size, sight upgrades, and the range from which an attacker shows itself. */
const MARGIN_PIXELS = 6 * TILE_SIZE
/** More than a unit moves in half of the time between two samples. */
const MOVEMENT_MARGIN_PIXELS = 4 * TILE_SIZE
/** More than a scan's radius and a target's size and movement together. */
const SCAN_RADIUS_PIXELS = 24 * TILE_SIZE

export interface SightingQuery {
  readonly frame: Frame
  readonly endFrame: Frame
  /** The enemy units that can be targets. */
  readonly units: readonly number[]
  /** Returns how much seeing one of `units` as `type` counts, or 0 if it is then no target. */
  readonly getWeight: (unit: number, type: number) => number
  /** The total weight of distinct units that must be seen. 1 if omitted. */
  readonly minWeight?: number
}

interface Search extends SightingQuery {
  readonly unseenUnits: Set<number>
  seenWeight: number
  seenFrame: Frame | null
}

const getSightCache = memoizeByObject<Match, Map<number, SideSight>>(() => new Map())
const getScans = memoizeByObject(({ casts = [] }: Match) => casts.filter(({ spell }) => spell.effect.kind === 'scan'))

/** Returns the rows of `snapshot` that hold the targets which `search` has not yet seen. */
function listTargetRows(search: Search, { count, unit, type, flags }: Snapshot): number[] {
  const rows: number[] = []
  for (let row = 0; row < count; row++)
    if (search.unseenUnits.has(unit[row]) && !(flags[row] & HIDDEN) && search.getWeight(unit[row], type[row]) > 0)
      rows.push(row)
  return rows
}

/** Returns the rows of the units within their sight, plus `margin`, of a target or of a watchtower that overlooks one. */
function listNearbyRows(match: Match, snapshot: Snapshot, targetRows: readonly number[], margin: number): number[] {
  const { count, type, x, y } = snapshot
  const { units } = match.rules
  const targets = targetRows.map((row): Pixel => [x[row], y[row]])
  const points = [...targets, ...listWatchtowers(match, targets, margin)]
  const rows: number[] = []
  for (let row = 0; row < count; row++) {
    const squaredRadius = (units[type[row]].sight + margin) ** 2
    for (let index = 0; index < points.length; index++) {
      if ((x[row] - points[index][0]) ** 2 + (y[row] - points[index][1]) ** 2 > squaredRadius) continue
      rows.push(row)
      break
    }
  }
  return rows
}

/** Records in `searches` the targets that `sight` sees in `snapshot`, which is left unchanged. */
function observeSnapshot(match: Match, sight: SideSight, snapshot: Snapshot, searches: readonly Search[]): void {
  const { frame, count, unit, type, x, y } = snapshot
  const rowsBySearch = searches.map((search) => listTargetRows(search, snapshot))
  // `SideSight` skips hidden units, so it computes no field of view far from the targets.
  const flags = new Uint8Array(count).fill(HIDDEN)
  for (const row of listNearbyRows(match, snapshot, rowsBySearch.flat(), MARGIN_PIXELS))
    flags[row] = snapshot.flags[row]
  const state = { snapshot: { ...snapshot, flags }, casts: listActiveCasts(match, frame) }
  applyCloaking(match, state.snapshot, state.casts)
  sight.update(state)
  for (const [index, search] of searches.entries()) {
    for (const row of rowsBySearch[index]) {
      if (
        !sight.isInSight(match.rules.units[type[row]], x[row], y[row]) ||
        !sight.isDetected(flags[row], x[row], y[row])
      )
        continue
      search.unseenUnits.delete(unit[row])
      search.seenWeight += search.getWeight(unit[row], type[row])
    }
    if (search.seenWeight >= (search.minWeight ?? 1)) search.seenFrame ??= frame
  }
}

/**
 * Returns, for each of `queries`, the first second in its range by which the player of `slot` had seen its targets, or
 * null if there is none. The queries share one pass over the game.
 */
export function findSightingFrames(match: Match, slot: number, queries: readonly SightingQuery[]): (Frame | null)[] {
  const sources = listSightSources(match, slot)
  const sourceSlots = new Set(sources.flatMap(({ slots }) => slots))
  const sight = getSightCache(match).getOrInsertComputed(
    slot,
    () => new SideSight(match, new UpgradedStatsCache(match), getSides(match, slot), sources),
  )
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const searches = queries.map((query): Search => ({
    ...query,
    unseenUnits: new Set(query.units),
    seenWeight: 0,
    seenFrame: null,
  }))
  const scans = getScans(match).filter(({ owner }) => sourceSlots.has(owner))
  // A single query is short, so its snapshots cost less than the filter.
  const contacts =
    queries.length > 1
      ? findContactSamples(
          match,
          sourceSlots,
          queries.map(({ units }) => units),
        )
      : null
  const firstIndex = Math.ceil(Math.min(...queries.map(({ frame }) => frame)) / stepFrames)
  const endFrame = Math.min(match.tracks.frames + 1, Math.max(...queries.map((query) => query.endFrame)))
  for (let index = firstIndex; index * stepFrames < endFrame; index++) {
    const frame = index * stepFrames
    const activeScans = scans.filter((cast) => cast.frame <= frame + stepFrames && frame < cast.endFrame)
    const bits = activeScans.length > 0 ? -1 : (contacts?.[index] ?? -1)
    const activeSearches = searches.filter(
      (search, group) =>
        search.seenFrame === null && search.frame <= frame && frame < search.endFrame && bits & getGroupBit(group),
    )
    if (activeSearches.length === 0) continue
    const sample = getSampleBefore(match, frame + 1)
    const targetRows = activeSearches.flatMap((search) => listTargetRows(search, sample))
    const canBeObserved =
      listNearbyRows(match, sample, targetRows, MARGIN_PIXELS + MOVEMENT_MARGIN_PIXELS).some((row) =>
        sourceSlots.has(sample.owner[row]),
      ) ||
      activeScans.some(({ position }) =>
        targetRows.some(
          (row) => !position || getDistance(position, [sample.x[row], sample.y[row]]) <= SCAN_RADIUS_PIXELS,
        ),
      )
    if (!canBeObserved) continue
    observeSnapshot(match, sight, sample, activeSearches)
    const remainingSearches = activeSearches.filter(({ seenFrame }) => seenFrame === null)
    if (remainingSearches.length > 0)
      observeSnapshot(match, sight, createSnapshot(match.tracks, frame + (stepFrames >> 1)), remainingSearches)
  }
  return searches.map(({ seenFrame }) => seenFrame)
}

export const findSightingFrame = (match: Match, slot: number, query: SightingQuery): Frame | null =>
  findSightingFrames(match, slot, [query])[0]
