// Implicit unit behavior that has no explicit command: following a rally point, mining, and walking to a build site.
import { hasTrait } from '../../../model/unit-types.ts'
import { getDistance, TILE_SIZE, type Pixel } from '../../../grid/coordinates.ts'
import type { Terrain } from '../../../terrain/terrain.ts'
import type { Order } from '../../../tracking/movement/movement-spec.ts'
import { findIndexAfter } from '../../../tracking/timeline.ts'
import { createMessage } from '../../../model/message.ts'
import { describeUnit } from '../../../model/message-params.ts'
import { getBirthFrame, getUnitState, type UnitLifecycle } from './lifecycles.ts'
import type { BuildCommandCandidate, OrderCollector, RallyOrder } from './order-collector.ts'

const BASE_RADIUS_PIXELS = 10 * TILE_SIZE
/** A mining worker's mean position, as a fraction of the distance from its mineral field to its town hall. */
const MINING_POSITION_FRACTION = 0.3
/** The maximum delay between a build command and the start of construction. */
const MAX_BUILD_DELAY_FRAMES = 2000

const isNear = (a: Pixel, b: Pixel, tolerance: number): boolean => getDistance(a, b) <= TILE_SIZE + tolerance

/** Returns the last unqueued rally order up to `frame` and the orders queued after it. */
function getActiveRallies(rallies: readonly RallyOrder[], frame: number): RallyOrder[] {
  const endIndex = findIndexAfter(rallies, frame)
  const startIndex = rallies.findLastIndex((rally, index) => index < endIndex && !rally.queued)
  return rallies.slice(Math.max(startIndex, 0), endIndex)
}

/** Prepends each unit's initial orders: its rally points and, for a worker, a mining position. */
export function addInitialOrders(
  lifecycles: readonly UnitLifecycle[],
  producers: ReadonlyMap<UnitLifecycle, UnitLifecycle>,
  collector: OrderCollector,
  terrain: Terrain,
): void {
  lifecycles.forEach((lifecycle, index) => {
    const { frame, type } = lifecycle.states[0]
    const producer = producers.get(lifecycle)
    const isWorker = hasTrait(type, 'worker')
    const creatorRallies = getActiveRallies(
      (lifecycle.creator && lifecycle.creator !== producer && collector.rallies.get(lifecycle.creator)) || [],
      frame,
    )
    // A hatchery has two rally points: drones go to the last resource clicked, and other units to the last non-resource
    // point.
    const producerRallies = ((producer && collector.rallies.get(producer)) || []).filter(
      ({ targetsResource }) => type.race !== 'Zerg' || targetsResource === isWorker,
    )
    const rallies = creatorRallies.length > 0 ? creatorRallies : getActiveRallies(producerRallies, frame)
    const initialOrders: Order[] = rallies.map((rally) => ({ ...rally, frame }))
    const lastRally = rallies.at(-1)
    if ((isWorker && (!lastRally || lastRally.targetsResource)) || type.name === 'MULE') {
      const miningPosition = getMiningPosition(
        terrain,
        lastRally ? [lastRally.x, lastRally.y] : lifecycle.birthPosition,
        index,
      )
      if (miningPosition)
        initialOrders.splice(-1, 1, {
          frame,
          kind: 'move',
          x: miningPosition[0],
          y: miningPosition[1],
          queued: lastRally?.queued,
        })
    }
    lifecycle.orders.unshift(...initialOrders)
  })
}

/**
 * Returns a mining position at the base near `position`. Workers spread over the fields, so `workerIndex` selects one
 * round-robin.
 */
function getMiningPosition({ bases, map }: Terrain, position: Pixel, workerIndex: number): Pixel | undefined {
  const base = bases.find(
    ({ position: townHallPosition, minerals }) =>
      minerals.length > 0 && getDistance(townHallPosition, position) <= BASE_RADIUS_PIXELS,
  )
  if (!base) return undefined
  const [x, y] = map.neutrals[base.minerals[workerIndex % base.minerals.length]].position
  return [x + (base.position[0] - x) * MINING_POSITION_FRACTION, y + (base.position[1] - y) * MINING_POSITION_FRACTION]
}

/**
 * Matches each building to the command that placed it, which also gives its exact position, and records a worker at the
 * site when construction starts. `morphSources` has the known builders: the drones that morphed into their buildings.
 */
export function assignBuilders(
  lifecycles: readonly UnitLifecycle[],
  morphSources: ReadonlyMap<UnitLifecycle, UnitLifecycle>,
  buildCommands: readonly BuildCommandCandidate[],
  tolerance: number,
): void {
  for (const building of lifecycles) {
    const { frame, type, isCompleted } = building.states[0]
    if (isCompleted || !hasTrait(type, 'building') || hasTrait(type, 'addon') || !hasTrait(type, 'playable')) continue
    let index = findIndexAfter(buildCommands, frame) - 1
    while (
      index >= 0 &&
      frame - buildCommands[index].frame < MAX_BUILD_DELAY_FRAMES &&
      !isNear(buildCommands[index].point, building.birthPosition, tolerance)
    )
      index--
    const buildCommand = buildCommands[index]
    if (!buildCommand || frame - buildCommand.frame >= MAX_BUILD_DELAY_FRAMES) continue
    // Early builds round tracker positions to four cells, but command positions are always exact.
    if (tolerance > TILE_SIZE) building.birthPosition = buildCommand.point

    const [x, y] = building.birthPosition
    const worker = morphSources.get(building) ?? findNearestWorker(buildCommand)
    worker.orders.push({ frame: buildCommand.frame, kind: 'move', x, y, queued: buildCommand.queued })
    if (
      morphSources.has(building) ||
      getBirthFrame(worker) > frame ||
      getUnitState(worker, frame).type.race !== type.race
    )
      continue
    worker.observations.push({
      frame,
      x,
      y,
      tolerancePixels: type.box[0] + TILE_SIZE,
      message: createMessage('evidence.startedBuilding', { unit: describeUnit(type) }),
    })
    const completedState = building.states.find((state) => state.isCompleted)
    // The replay keeps a drone alive inside a building that is cancelled, or is unfinished when the game ends.
    if (type.race === 'Protoss' || (type.race === 'Zerg' && completedState)) continue
    const completionFrame = completedState?.frame ?? building.deathFrame
    const nextOrderFrame =
      worker.orders.find((order) => order.frame > buildCommand.frame && !order.queued)?.frame ?? Infinity
    if (completionFrame < nextOrderFrame) worker.constructionIntervals.push([frame, completionFrame])
  }
}

/**
 * The game sends the nearest selected worker. Each worker's position is approximated by the target of its last order.
 */
function findNearestWorker({ workers, point, frame }: BuildCommandCandidate): UnitLifecycle {
  const getLastOrderDistance = (lifecycle: UnitLifecycle): number => {
    const lastOrder = lifecycle.orders.findLast((order) => order.frame < frame)
    return getDistance(lastOrder ? [lastOrder.x, lastOrder.y] : lifecycle.birthPosition, point)
  }
  return workers.reduce((nearest, lifecycle) =>
    getLastOrderDistance(lifecycle) < getLastOrderDistance(nearest) ? lifecycle : nearest,
  )
}
