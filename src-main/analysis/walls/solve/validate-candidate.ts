import { isSameTile } from '../../grid/coordinates.ts'
import { createEmptyLayout, computePassability, addBuildings } from '../check/check-wall.ts'
import { createGap, createLinkBlockers } from '../check/gaps.ts'
import { getPlacementError } from '../check/placement.ts'
import { findRequiredNeutralTypes } from '../check/required-neutrals.ts'
import { findPlugPositions } from '../check/plug.ts'
import { findSupports, getTerrainLevel } from '../check/supports.ts'
import { getBoundingBox, getBoxCenter } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { ObstacleLink } from '../geometry/links.ts'
import type { Building, Door, Wall, WallBuilding } from '../wall.ts'
import { sortByBuildOrder } from './build-order.ts'
import { findExitGate } from './exits.ts'
import type { WallCandidate, SearchProblem } from './search-problem.ts'
import type { SideLookup, SideClassifier } from './side-classifier.ts'
import { findPowerSources } from './piece-requirements.ts'
import { listParents } from './placements.ts'
import { countExposedTiles, findSpawnSide } from './wall-metrics.ts'
import { estimateLateness } from './lateness.ts'
import { estimateTiming } from './timing.ts'

function isPlacementLegal(
  { context, fixedBuildings, creepCoverage }: SearchProblem,
  addedBuildings: readonly Building[],
): boolean {
  return addedBuildings.every(
    (building) =>
      !getPlacementError(
        context,
        building,
        [...fixedBuildings, ...addedBuildings.filter((otherBuilding) => otherBuilding !== building)],
        creepCoverage,
      ),
  )
}

/** Creates the door for `doorLink`. Returns null if no row of plug units both fits there and stops the enemy. */
function createDoor(
  { plugType, enemySize }: SearchProblem,
  layout: ObstacleLayout,
  doorLink: ObstacleLink,
  admittedTypes: readonly number[],
): Door | null {
  const gap = createGap(doorLink, enemySize, admittedTypes)
  const plugPositions = findPlugPositions(layout, doorLink, plugType, enemySize)
  return plugPositions && { ...gap, plug: plugType.id, stand: plugPositions }
}

/** A valid wall whose costly fields are not computed yet. */
export interface ValidatedWall extends Pick<Wall, 'side' | 'passes'> {
  readonly powerSourceCount: number
  /** Must be called before the next candidate is validated, because both use the `SideClassifier`'s lattice. */
  readonly measureSides: () => Pick<Wall, 'exposure' | 'spawn'>
  readonly createWall: (sideMetrics: Pick<Wall, 'exposure' | 'spawn'>) => Wall
}

/**
 * Validates `candidate` against the passability check and the placement rules. Returns null if it
 * is invalid or has a redundant piece.
 */
export function validateCandidate(
  problem: SearchProblem,
  sideClassifier: SideClassifier,
  candidate: WallCandidate,
): ValidatedWall | null {
  const { context, region, baseLayout, enemySize, nearbyBuildings, request } = problem
  const { kind, door: doorLink } = candidate
  const pieces = [...candidate.pieces, ...listParents(candidate.pieces)]
  if (pieces.length > request.maxPieces) return null

  const newBoxes = pieces.map(({ box }) => box)
  const piecesLayout = baseLayout.addObstacles(newBoxes)
  const closedLinks = doorLink ? [doorLink] : []
  if (
    piecesLayout.isBlocked(enemySize) !== (kind === 'closed') ||
    (doorLink && !piecesLayout.isBlocked(enemySize, closedLinks))
  )
    return null
  const existingBoxes =
    kind === 'detour' ? [] : piecesLayout.findRequiredObstacles([...nearbyBuildings.keys()], enemySize, closedLinks)
  const boxes = [...newBoxes, ...existingBoxes]
  if (!boxes.length || findExitGate(problem, candidate, piecesLayout, boxes) === undefined) return null
  if (
    kind !== 'detour' &&
    candidate.pieces.some(({ box }) => piecesLayout.removeObstacles([box]).isBlocked(enemySize, closedLinks))
  )
    return null

  const center = getBoxCenter(getBoundingBox(boxes))
  let sideLookup: SideLookup | undefined
  const getSide: SideLookup = (point) => (sideLookup ??= classifySides())(point)
  const classifySides = (): SideLookup =>
    kind === 'detour'
      ? sideClassifier.classifyByDistance(center)
      : sideClassifier.classifyByBarrier([...newBoxes, ...(doorLink ? createLinkBlockers(doorLink) : [])])
  const powerSources = findPowerSources(problem, candidate, piecesLayout, boxes, center, getSide)
  if (!powerSources || !isPlacementLegal(problem, [...pieces, ...powerSources])) return null
  const layout = piecesLayout.addObstacles(powerSources.map(({ box }) => box))
  const gate = findExitGate(problem, candidate, layout, boxes)

  const toWallBuilding = ({ type, tile }: Building, role: WallBuilding['role'], isStanding = false): WallBuilding => ({
    type,
    tile,
    role,
    standing: isStanding,
  })
  const buildings = sortByBuildOrder(problem, [
    ...[...nearbyBuildings].flatMap(([box, building]) =>
      existingBoxes.includes(box) && building !== region.plannedTownHall
        ? [toWallBuilding(building, box === gate ? 'gate' : 'piece', true)]
        : [],
    ),
    ...(region.plannedTownHall ? [toWallBuilding(region.plannedTownHall, 'hall')] : []),
    ...powerSources.map((placement) => toWallBuilding(placement, 'power')),
    ...pieces.map((placement) => toWallBuilding(placement, placement.box === gate ? 'gate' : 'piece')),
  ])
  const passability = computePassability(
    context,
    region.boundaryObstacles.length ? layout : addBuildings(createEmptyLayout(context), buildings),
  )
  if (kind === 'closed' && passability.passes.includes(request.against)) return null
  const door = doorLink ? createDoor(problem, layout, doorLink, passability.passes) : null
  if (doorLink && !door) return null

  const newBuildings = buildings.filter((building) => !building.standing)
  const sumCost = (resource: 'minerals' | 'gas'): number =>
    newBuildings.reduce((sum, { type }) => sum + context.rules.units[type][resource], 0)
  const barrierBuildings = buildings.filter(({ role }) => role === 'piece' || role === 'gate')
  if (!barrierBuildings.length) return null
  const level = Math.min(...barrierBuildings.map((building) => getTerrainLevel(context, building)))
  const side = sideClassifier.getSideOfCenter(center)
  const createWall: ValidatedWall['createWall'] = (sideMetrics) => {
    const { situation } = request
    const timing = estimateTiming(problem, buildings, center, door)
    const otherBuildings = situation?.standing.filter(
      ({ tile }) => !buildings.some((piece) => isSameTile(piece.tile, tile)),
    )
    return {
      ...passability,
      kind,
      buildings,
      centre: center,
      door,
      detour: candidate.detour ?? null,
      cost: { minerals: sumCost('minerals'), gas: sumCost('gas') },
      level,
      side,
      onTop: level > getTerrainLevel(context, problem.fixedBuildings[0]),
      ...sideMetrics,
      timing,
      lateness: situation ? estimateLateness(context, request.set, situation, { buildings, timing }) : null,
      reliesOn: findRequiredNeutralTypes(context, layout, enemySize, closedLinks),
      supports: otherBuildings ? findSupports(context, buildings, otherBuildings) : [],
    }
  }
  const measureSides: ValidatedWall['measureSides'] = () => ({
    exposure: countExposedTiles(problem, boxes, getSide),
    spawn: kind === 'detour' ? null : findSpawnSide(problem, layout, boxes, getSide),
  })
  return { side, passes: passability.passes, powerSourceCount: powerSources.length, measureSides, createWall }
}
