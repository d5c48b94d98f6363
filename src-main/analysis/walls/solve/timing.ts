import { getDefaultModeType, hasTrait } from '../../model/unit-types.ts'
import { type Frame, type Pixel, isSameTile } from '../../grid/coordinates.ts'
import { isSupported } from '../check/supports.ts'
import { getStartObstacleGraph } from '../geometry/obstacle-graph.ts'
import { partitionStarts } from '../starts.ts'
import type { Building, Door, StandingBuilding, WallBuilding, WallContext, WallRequest, WallTiming } from '../wall.ts'
import { BuildOrderSimulator } from './build-order.ts'
import type { SearchProblem } from './search-problem.ts'

type Schedule = Pick<WallTiming, 'from' | 'buildOrder' | 'placed' | 'completed'>

/** Returns the first frame at which the completed ones of `sources` give `building` its power or creep. */
function findSupportFrame(context: WallContext, building: Building, sources: readonly StandingBuilding[]): Frame {
  const frames = [0, ...sources.flatMap(({ completionFrame }) => completionFrame ?? [])].sort((a, b) => a - b)
  const getCompletedSources = (frame: Frame): Building[] =>
    sources.filter(({ completionFrame = 0 }) => completionFrame <= frame)
  return frames.find((frame) => isSupported(context, building, getCompletedSources(frame))) ?? 0
}

/** Trains the plugs that the player lacks. Returns the frame at which the last plug is complete; 0 if all exist. */
function schedulePlugs(
  { context, request, plugType }: SearchProblem,
  simulator: BuildOrderSimulator,
  plugCount: number,
): Frame {
  const existingFrames = request.situation?.rusherFrames.slice(0, plugCount) ?? []
  const orderCount = Math.ceil((plugCount - existingFrames.length) / (hasTrait(plugType, 'twoPerEgg') ? 2 : 1))
  const producerType = plugType.builtBy ?? -1
  // A building trains one unit at a time, but larvae hatch in parallel.
  const producerFreeFrames = hasTrait(context.rules.units[producerType], 'egg')
    ? Array<Frame>(orderCount).fill(0)
    : [
        ...simulator.steps.filter(({ type }) => type === producerType).map(({ ends }) => ends),
        ...(request.situation?.standing ?? [])
          .filter(({ type }) => type === producerType)
          .map(({ completionFrame = 0 }) => completionFrame),
      ]
  let lastFrame = Math.max(0, ...existingFrames)
  for (let order = 0; order < orderCount; order++) {
    const freeFrame = producerFreeFrames.sort((a, b) => a - b).shift()
    const endFrame = simulator.scheduleProduction(plugType.id, null, freeFrame)
    producerFreeFrames.push(endFrame)
    lastFrame = Math.max(lastFrame, endFrame)
  }
  return lastFrame
}

/**
 * Schedules the new ones of `buildings` in order, except that a listed prerequisite is moved ahead of the building that
 * requires it, and then `plugCount` plugs. The plugs' unlisted prerequisites precede the new building at
 * `plugPrerequisiteIndex`. `wallDistance` is the walk from the start to the wall, in pixels.
 */
function simulateSchedule(
  problem: SearchProblem,
  buildings: readonly WallBuilding[],
  wallDistance: number,
  plugCount: number,
  plugPrerequisiteIndex: number,
): Schedule {
  const { context, request, fixedBuildings, region, plugType } = problem
  const { rules, wallRules } = context
  const { situation, race } = request
  const currentFrame = situation?.frame ?? 0
  const workerArrivalFrame = currentFrame + wallDistance / rules.units[wallRules.races[race].worker].speed
  const simulator = new BuildOrderSimulator(context, race, wallRules.economy.openingWorkerCount, situation)
  const newBuildings = buildings.filter(({ standing }) => !standing)
  const sources = fixedBuildings.filter((building) => building !== region.plannedTownHall)
  const scheduleUnlistedPrerequisites = (types: readonly number[]): void => {
    for (const prerequisite of types.flatMap((type) => simulator.getPrerequisites(type)))
      if (!simulator.hasType(prerequisite) && newBuildings.every(({ type }) => type !== prerequisite))
        simulator.scheduleProduction(prerequisite)
  }
  const scheduledBuildings = new Set<Building>()
  const scheduleBuilding = (building: Building): void => {
    if (scheduledBuildings.has(building)) return
    scheduledBuildings.add(building)
    const type = rules.units[building.type]
    for (const otherBuilding of newBuildings)
      if (type.requires.includes(otherBuilding.type) && !simulator.hasType(otherBuilding.type))
        scheduleBuilding(otherBuilding)
    const supportFrame = findSupportFrame(context, building, sources)
    if (supportFrame > 0 && hasTrait(type, 'needsCreep'))
      scheduleUnlistedPrerequisites(newBuildings.map(({ type }) => type))
    const completionFrame = simulator.scheduleProduction(
      type.id,
      building.tile,
      Math.max(workerArrivalFrame, supportFrame),
    )
    sources.push({ ...building, completionFrame })
  }
  const plugTypes = plugCount > (situation?.rusherFrames.length ?? 0) ? [plugType.id] : []
  newBuildings.forEach((building, index) => {
    if (index === plugPrerequisiteIndex) scheduleUnlistedPrerequisites(plugTypes)
    scheduleBuilding(building)
  })
  scheduleUnlistedPrerequisites(plugTypes)

  const trainedFrame = plugCount && schedulePlugs(problem, simulator, plugCount)
  const isTrainedAtWall = buildings.some(({ type }) => type === plugType.builtBy)
  const walkFrames = trainedFrame > currentFrame && !isTrainedAtWall ? wallDistance / plugType.speed : 0
  const buildOrder = simulator.steps
  const placed = Math.max(currentFrame, Math.ceil(trainedFrame + walkFrames), ...buildOrder.map(({ begins }) => begins))
  const pieces = sources.filter(({ tile }) => buildings.some((building) => isSameTile(building.tile, tile)))
  return {
    from: currentFrame,
    buildOrder,
    placed,
    completed: Math.max(placed, ...pieces.map(({ completionFrame = 0 }) => completionFrame)),
  }
}

/**
 * Estimates the earliest frames at which `buildings` and the plugs of `door` block and are complete, and the arrival
 * frame of the enemy unit from each other start.
 */
export function estimateTiming(
  problem: SearchProblem,
  buildings: readonly WallBuilding[],
  center: Pixel,
  door: Door | null,
): WallTiming {
  const { context, request } = problem
  const startDistances = getStartObstacleGraph(context).insideDistances
  const wallDistance = startDistances.getDistanceNear(center)
  // The plugs' prerequisites are tried at each position, last first. No order may need an additional building.
  const [schedule] = Array.from({ length: door ? buildings.length + 1 : 1 }, (_, offset) =>
    simulateSchedule(
      problem,
      buildings,
      wallDistance < Infinity ? wallDistance : 0,
      door?.stand.length ?? 0,
      buildings.length - offset,
    ),
  ).sort((a, b) => a.buildOrder.length - b.buildOrder.length || a.completed - b.completed)

  const paths = partitionStarts(context).otherStarts.flatMap(({ tile, position }) => {
    const distance = Math.round(
      typeof request.place === 'string'
        ? startDistances.getDistanceNear(position) - wallDistance
        : problem.region.insideDistances.getDistanceNear(position),
    )
    return Number.isFinite(distance) ? [{ from: tile, distance }] : []
  })
  return { source: 'estimated', ...schedule, rushes: estimateRushes(context, request, paths, schedule.completed) }
}

/** Estimates when `request.against` arrives by each of `paths`, and whether that is after `completedFrame`. */
export function estimateRushes(
  context: WallContext,
  request: Pick<WallRequest, 'against' | 'race'>,
  paths: readonly Pick<WallTiming['rushes'][number], 'from' | 'distance'>[],
  completedFrame: Frame,
): WallTiming['rushes'] {
  const {
    rules,
    wallRules: { economy },
  } = context
  const enemyType = rules.units[request.against]
  const producedType = getDefaultModeType(rules, enemyType).id
  const departureFrames = [economy.openingWorkerCount, economy.initialWorkerCount].map((workerCount) => {
    const simulator = new BuildOrderSimulator(context, enemyType.race ?? request.race, workerCount)
    return simulator.hasType(producedType) ? 0 : simulator.scheduleProduction(producedType)
  })
  return paths.map(({ from, distance }) => {
    const [arrives, allIn] = departureFrames.map((frame) => Math.round(frame + distance / enemyType.speed))
    return { from, distance, arrives, inTime: completedFrame <= arrives, allIn }
  })
}
