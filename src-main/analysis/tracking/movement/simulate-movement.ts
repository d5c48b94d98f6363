import type { Frame } from '../../grid/coordinates.ts'
import { getLength } from '../../grid/distances.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { Terrain } from '../../terrain/terrain.ts'
import { UnitSpatialIndex } from './unit-spatial-index.ts'
import { CrowdGrid } from './crowd-grid.ts'
import { DEFAULT_MOVEMENT_PARAMETERS, type MovementParameters } from './movement-parameters.ts'
import type { ObstacleRouter, ProximityConstraint, MovementSpec } from './movement-spec.ts'
import type { Trajectory } from './trajectory.ts'
import { UnitAgent, type Surroundings } from './unit-agent.ts'
import { HierarchicalPathfinder } from '../../terrain/ground-distance/hierarchical-pathfinder.ts'

/** Dead units are removed and the spatial index is rebuilt once in this many steps. */
const REINDEX_INTERVAL_STEPS = 2
/**
 * A unit's weight in `findCenterUnit` is `1 + OBSERVATION_WEIGHT_FRAMES / (age + OBSERVATION_DECAY_FRAMES)`, where
 * `age` is the frames since its last position observation.
 */
const OBSERVATION_WEIGHT_FRAMES = 480
const OBSERVATION_DECAY_FRAMES = 120
/** That weight is multiplied by `settledWeight` once it has stood for this long, since a delay no longer matters. */
const SETTLING_FRAMES = 96
/** It is multiplied by this before its first move, because it may have been created earlier than estimated. */
const UNMOVED_WEIGHT = 0.2

export interface MovementResult {
  readonly trajectory: Trajectory
  /**
   * Flat pairs of a frame and the cumulative fraction of health lost by then, which may exceed 1. Empty without a
   * `damageStartFrame`.
   */
  readonly damageHistory: readonly number[]
}

interface SimulationOptions {
  /** A larger step is faster and less accurate. */
  readonly stepFrames?: Frame
  /**
   * How early or late a form or an order may take effect. At the default of half a step, no step is split. These errors
   * add up for a unit that is ordered back and forth.
   */
  readonly timingToleranceFrames?: Frame
  readonly parameters?: MovementParameters
  readonly obstacles?: ObstacleRouter
}

export const getPathfinder = memoizeByObject((terrain: Terrain) => new HierarchicalPathfinder(terrain))

/**
 * Simulates the movement of all units from their orders, in lockstep because enemies slow one another. All positions
 * must be on the map. Returns one result per entry of `specs`.
 */
export function simulateMovement(
  terrain: Terrain,
  specs: readonly MovementSpec[],
  proximityConstraints: readonly ProximityConstraint[] = [],
  {
    stepFrames = 16,
    timingToleranceFrames = stepFrames >> 1,
    parameters = DEFAULT_MOVEMENT_PARAMETERS,
    obstacles,
  }: SimulationOptions = {},
): MovementResult[] {
  const spatialIndex = new UnitSpatialIndex(terrain)
  const gameEndFrame = specs.reduce((latestFrame, { endFrame }) => Math.max(latestFrame, endFrame), 0)
  const environment = {
    pathfinder: getPathfinder(terrain),
    parameters,
    obstacles: obstacles ?? null,
    gameEndFrame,
    stepFrames,
    timingToleranceFrames,
  }
  const allUnits = specs.map((spec, index) => new UnitAgent(spec, index, environment))
  const crowdGrid = new CrowdGrid(terrain, parameters, specs.length)
  const surroundings = { spatialIndex, crowdGrid, allUnits }
  const pendingUnits = allUnits.toSorted((a, b) => b.spawnFrame - a.spawnFrame)
  const activeUnits: UnitAgent[] = []
  const isTrackingDamage = specs.some(({ damageStartFrame }) => damageStartFrame !== undefined)
  for (let startFrame = 0, constraintIndex = 0; pendingUnits.length || activeUnits.length; startFrame += stepFrames) {
    const frame = startFrame + stepFrames
    while (pendingUnits.length && pendingUnits[pendingUnits.length - 1].spawnFrame <= frame - timingToleranceFrames)
      activeUnits.push(pendingUnits.pop() as UnitAgent)
    if (startFrame % (REINDEX_INTERVAL_STEPS * stepFrames) === 0) {
      removeDeadUnits(activeUnits, startFrame)
      spatialIndex.rebuildIndex(activeUnits)
    }
    crowdGrid.rebuildIndex(activeUnits, startFrame)
    advanceUnits(activeUnits, startFrame, frame, surroundings, isTrackingDamage)
    while (constraintIndex < proximityConstraints.length && proximityConstraints[constraintIndex].frame <= frame)
      enforceProximity(
        getConstrainedUnits(proximityConstraints[constraintIndex++], allUnits, startFrame),
        frame,
        parameters,
      )
  }
  return allUnits.map(({ controller, damageHistory }) => ({ trajectory: controller.trajectory, damageHistory }))
}

function removeDeadUnits(activeUnits: UnitAgent[], frame: Frame): void {
  let retainedCount = 0
  for (let index = 0; index < activeUnits.length; index++) {
    const unit = activeUnits[index]
    const { endFrame, horizonFrame = endFrame } = unit.spec
    if (endFrame <= frame && !unit.isRemoved) unit.removeFromSimulation()
    if (endFrame > frame || horizonFrame > frame) activeUnits[retainedCount++] = unit
  }
  activeUnits.length = retainedCount
}

/** An idle unit can only attack, so it is skipped unless `isTrackingDamage` is set and an enemy is near. */
function advanceUnits(
  activeUnits: readonly UnitAgent[],
  startFrame: Frame,
  frame: Frame,
  surroundings: Surroundings,
  isTrackingDamage: boolean,
): void {
  for (let index = 0; index < activeUnits.length; index++) {
    const unit = activeUnits[index]
    if (
      unit.wakeFrame <= frame ||
      (isTrackingDamage && unit.maxWeaponRange && surroundings.spatialIndex.isNearEnemy(unit))
    )
      unit.simulateStep(startFrame, frame, surroundings)
  }
}

function getConstrainedUnits(
  { unitIndexes }: ProximityConstraint,
  allUnits: readonly UnitAgent[],
  frame: Frame,
): UnitAgent[] {
  const presentUnits: UnitAgent[] = []
  for (let index = 0; index < unitIndexes.length; index++) {
    const unit = allUnits[unitIndexes[index]]
    if (unit.spawnFrame <= frame && unit.spec.endFrame > frame && !unit.transport) presentUnits.push(unit)
  }
  return presentUnits
}

/** Corrects the trajectories of the `units` that are more than `screenRadiusPixels` from their center unit. */
function enforceProximity(units: readonly UnitAgent[], frame: Frame, parameters: MovementParameters): void {
  const { screenRadiusPixels, regroupRadiusPixels } = parameters
  if (isWithinOneScreen(units, screenRadiusPixels)) return
  const { controller: center } = findCenterUnit(units, frame, parameters)
  for (const unit of units) {
    const dx = unit.controller.x - center.x
    const dy = unit.controller.y - center.y
    const distancePixels = getLength(dx, dy)
    if (distancePixels > screenRadiusPixels)
      unit.correctPosition(
        center.x + (dx * regroupRadiusPixels) / distancePixels,
        center.y + (dy * regroupRadiusPixels) / distancePixels,
        0,
        frame,
      )
  }
}

/** A conservative test: true only if no two `units` are `screenRadiusPixels` or more apart. */
function isWithinOneScreen(units: readonly UnitAgent[], screenRadiusPixels: number): boolean {
  for (let index = 1; index < units.length; index++)
    if (
      getLength(units[index].controller.x - units[0].controller.x, units[index].controller.y - units[0].controller.y) >=
      screenRadiusPixels / 2
    )
      return false
  return true
}

/** Returns the unit with the highest kernel density of `units` around it. Recently observed units have more weight. */
function findCenterUnit(
  units: readonly UnitAgent[],
  frame: Frame,
  { screenRadiusPixels, settledWeight }: MovementParameters,
): UnitAgent {
  let bestIndex = 0
  for (let index = 0, bestScore = 0; index < units.length; index++) {
    const { x, y } = units[index].controller
    let score = 0
    for (let otherIndex = 0; otherIndex < units.length; otherIndex++) {
      const { controller, lastObservedFrame } = units[otherIndex]
      const distancePixels = getLength(controller.x - x, controller.y - y)
      if (distancePixels < 2 * screenRadiusPixels)
        score +=
          (1 - distancePixels / (2 * screenRadiusPixels)) *
          (1 + OBSERVATION_WEIGHT_FRAMES / (frame - lastObservedFrame + OBSERVATION_DECAY_FRAMES)) *
          (controller.lastMoveFrame < 0
            ? UNMOVED_WEIGHT
            : controller.lastMoveFrame < frame - SETTLING_FRAMES
              ? settledWeight
              : 1)
    }
    if (score <= bestScore) continue
    bestIndex = index
    bestScore = score
  }
  return units[bestIndex]
}
