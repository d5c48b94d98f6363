import type { Match } from '../../model/match.ts'
import type { GameRules } from '../../model/rules.ts'
import type { Frame, Pixel } from '../../grid/coordinates.ts'
import { compareByFrame } from '../../tracking/timeline.ts'
import { createGap, describeGap } from '../check/gaps.ts'
import { getFootprintCenter } from '../geometry/boxes.ts'
import { isLowered } from '../piece-types.ts'
import { findPlayerStart } from '../starts.ts'
import { findFirstEnemyFrame } from './first-enemy.ts'
import { findPluggingUnits } from './plugging-units.ts'
import { getSlack } from '../geometry/links.ts'
import type { WallRules } from '../wall-rules.ts'
import type { WallEvent, WallHistory } from '../wall.ts'
import { createMessage, type Message } from '../../model/message.ts'
import { describeUnit } from '../../model/message-params.ts'
import { listRubbleChangeFrames } from './map-at-frame.ts'
import { WallDetector, type DetectedWall } from './wall-detector.ts'

/**
 * After this time, a row of buildings near a choke counts as a wall only if it is closed; otherwise it is just a dense
 * base.
 */
const OPENING_PHASE_SECONDS = 7 * 60

/**
 * Returns the sorted frames at which a building near the chokes appears or disappears, or a nearby or choke-blocking
 * neutral is removed.
 */
function getChangeFrames({ tracks, terrain }: Match, detector: WallDetector): Frame[] {
  const blockingNeutrals = new Set(terrain.chokes.flatMap(({ blockedBy }) => blockedBy))
  const removalFrames = tracks.neutralRemovalFrames.filter(
    (_, index) => blockingNeutrals.has(index) || detector.isNearEntrance(terrain.map.neutrals[index].position),
  )
  const frames = new Set([
    ...detector.intervals.flatMap(({ startFrame, endFrame }) => [startFrame, endFrame]),
    ...removalFrames,
    ...listRubbleChangeFrames(tracks),
  ])
  return [...frames].filter((frame) => frame < tracks.frames).sort((a, b) => a - b)
}

/** Describes every opening of a wall that is not closed: its lowered depots, then its gaps by descending slack. */
function describeOpenings(
  rules: GameRules,
  { enemySize }: WallDetector,
  { buildings, openLinks }: DetectedWall,
): { readonly position: Pixel; readonly message: Message }[] {
  const loweredBuildings = buildings.filter((building) => isLowered(rules, building))
  const loweredOpenings = loweredBuildings.slice(0, 1).map((building) => ({
    position: getFootprintCenter(rules, building),
    message: createMessage('wall.loweredDepots', { count: loweredBuildings.length }),
  }))
  const gaps = openLinks
    .toSorted((a, b) => getSlack(b, enemySize) - getSlack(a, enemySize))
    .map((link) => createGap(link, enemySize, []))
  return [...loweredOpenings, ...gaps.map((gap) => ({ position: gap.position, message: describeGap(rules, gap) }))]
}

function createOpenedEvent(
  { rules }: Match,
  detector: WallDetector,
  { buildings, place, center }: DetectedWall,
  frame: Frame,
  isStillStanding: boolean,
): WallEvent {
  if (isStillStanding)
    return { frame, kind: 'lifted', position: center, message: createMessage('wall.lowered', { place }) }
  const endedInterval = detector.intervals.find(
    ({ building, endFrame }) => endFrame === frame && buildings.includes(building),
  )
  const unit = endedInterval && describeUnit(rules.units[endedInterval.building.type])
  const message = unit
    ? createMessage(endedInterval.endsByLiftOff ? 'wall.lifted' : 'wall.buildingGone', { unit, place })
    : createMessage('wall.neutralGone', { place })
  return { frame, kind: endedInterval?.endsByLiftOff ? 'lifted' : 'broken', position: center, message }
}

function createArrivalEvent(
  match: Match,
  slot: number,
  detector: WallDetector,
  wall: DetectedWall,
  frame: Frame,
): WallEvent {
  const { rules } = match
  const params = { place: wall.place, enemy: describeUnit(rules.units[detector.enemyType]) }
  if (wall.isClosed) return { frame, kind: 'held', position: wall.center, message: createMessage('wall.held', params) }
  const openings = describeOpenings(rules, detector, wall)
  const { position } = openings[0]
  const plugTypes = findPluggingUnits(match, slot, frame, wall, detector.enemySize)
  if (plugTypes.length) {
    const units = [...Map.groupBy(plugTypes, (type) => type)].map(([type, { length }]) => ({
      ...describeUnit(rules.units[type]),
      count: length,
    }))
    return { frame, kind: 'held', position, message: createMessage('wall.plugged', { ...params, units }) }
  }
  const gaps = openings.map(({ message }) => message)
  const count = wall.openLinks.length + wall.buildings.filter((building) => isLowered(rules, building)).length
  return { frame, kind: 'leak', position, message: createMessage('wall.leaked', { ...params, gaps, count }) }
}

/**
 * Computes when the wall of player `slot` was built, closed and opened up to `endFrame`, and its state when the first
 * enemy arrived.
 */
export function computeWallHistory(match: Match, wallRules: WallRules, slot: number, endFrame = Infinity): WallHistory {
  const { rules, tracks } = match
  const emptyHistory = { source: tracks.source, events: [], firstClosed: null, firstEnemy: null, closedInTime: null }
  const start = findPlayerStart(match, slot)
  if (!start) return emptyHistory
  const detector = new WallDetector(match, wallRules, slot, start)
  const enemy = describeUnit(rules.units[detector.enemyType])
  const openingEndFrame = OPENING_PHASE_SECONDS * rules.framesPerSecond
  const events: WallEvent[] = []
  let closedWall: DetectedWall | null = null
  for (const frame of getChangeFrames(match, detector)) {
    if (frame > endFrame) break
    const wall = detector.detectWall(frame, !events.length && frame < openingEndFrame)
    if (wall && !wall.isClosed && !events.length) {
      const gaps = describeOpenings(rules, detector, wall).map(({ message }) => message)
      const message = createMessage('wall.built', { place: wall.place, gaps })
      events.push({ frame, kind: 'built', position: wall.center, message })
      continue
    }
    if (wall?.isClosed && !closedWall)
      events.push({
        frame,
        kind: 'closed',
        position: wall.center,
        message: createMessage('wall.closed', { place: wall.place, enemy }),
      })
    if (closedWall && !wall?.isClosed) events.push(createOpenedEvent(match, detector, closedWall, frame, wall !== null))
    closedWall = wall?.isClosed ? wall : null
  }
  if (!events.length) return emptyHistory

  const firstEnemyFrame = findFirstEnemyFrame(match, wallRules, slot, start, events[0].position)
  const wallAtArrival = firstEnemyFrame === null ? null : detector.detectWall(firstEnemyFrame)
  const arrivalEvent =
    wallAtArrival && firstEnemyFrame !== null
      ? createArrivalEvent(match, slot, detector, wallAtArrival, firstEnemyFrame)
      : null
  if (arrivalEvent && arrivalEvent.frame < openingEndFrame) events.push(arrivalEvent)
  return {
    source: tracks.source,
    events: events.sort(compareByFrame),
    firstClosed: events.find(({ kind }) => kind === 'closed')?.frame ?? null,
    firstEnemy: firstEnemyFrame,
    closedInTime: firstEnemyFrame === null ? null : arrivalEvent?.kind === 'held',
  }
}
