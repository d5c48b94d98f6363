import type { Box } from '../../grid/coordinates.ts'
import { createMessage, joinSentences } from '../../model/message.ts'
import { addBuildings, checkWall, createEmptyLayout } from '../check/check-wall.ts'
import { createGapBlockers, describeUnitList } from '../check/gaps.ts'
import { getUnitSize, type Size } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { getRaisedBuilding, isLowered } from '../piece-types.ts'
import type { Building, BuildingChange, Leak, LeakFix, WallContext } from '../wall.ts'
import { listTypesAvailableWith } from './available-types.ts'
import { applyChanges, ChangeSearch } from './change-search.ts'
import { describeChange } from './describe-change.ts'
import { findPlugFix } from './find-plug-fix.ts'

const MAX_CHANGE_COUNT = 3

interface FixOptions {
  readonly enemyType?: number
  /** The player's buildings that were not checked with the wall. They occupy tiles, block, and give power or creep. */
  readonly nearbyBuildings?: readonly Building[]
  /** The types that may be added. Defaults to those that the wall's own buildings unlock. */
  readonly availableTypes?: readonly number[]
  /** The boxes that no moved or added building may overlap; see `getMiningBoxes`. */
  readonly reservedBoxes?: readonly Box[]
}

/** Adds to `changes` the raising of each lowered depot that is required to stop a unit of `size`. */
function addRaisedDepots(
  emptyLayout: ObstacleLayout,
  buildings: readonly Building[],
  changes: readonly BuildingChange[],
  size: Size,
): BuildingChange[] {
  const { rules } = emptyLayout.obstacleGraph
  const raises = buildings
    .filter((building) => isLowered(rules, building) && changes.every(({ replaced }) => replaced !== building))
    .map((replaced) => ({ replaced, building: getRaisedBuilding(rules, replaced) }))
  return raises.reduce(
    (required, raise) => {
      const remaining = required.filter((change) => change !== raise)
      return addBuildings(emptyLayout, applyChanges(buildings, remaining)).isBlocked(size) ? remaining : required
    },
    [...raises, ...changes],
  )
}

/**
 * Finds the fewest changes, up to three moved or added buildings, that close `leak` to `enemyType`; raising a depot is
 * free. Without `enemyType` it stops the smallest admitted type or, failing that, the smallest that one change can.
 * `leak` is from `checkWall` with the same `enemyType`. If no change closes it, the fix is a plug of units.
 * Returns null if there is no fix.
 */
export function findLeakFix(
  context: WallContext,
  wallBuildings: readonly Building[],
  leak: Leak,
  {
    enemyType,
    nearbyBuildings = [],
    reservedBoxes = [],
    availableTypes = listTypesAvailableWith(context, wallBuildings),
  }: FixOptions = {},
): LeakFix | null {
  const { rules, wallRules } = context
  const otherLeaks = checkWall(context, wallBuildings, enemyType).leaks.filter(
    ({ ends }) => ends.join() !== leak.ends.join(),
  )
  const buildings = [...wallBuildings, ...nearbyBuildings]
  const raisedBuildings = buildings.map((building) => getRaisedBuilding(rules, building))
  const search = new ChangeSearch(context, raisedBuildings, leak, availableTypes, reservedBoxes)
  const targetTypes = enemyType !== undefined && leak.admits.includes(enemyType) ? [enemyType] : leak.admits
  const createIsolatedLayout = (targetType: number): ObstacleLayout =>
    createEmptyLayout(context).addObstacles(
      otherLeaks.filter(({ admits }) => admits.includes(targetType)).flatMap(({ ends }) => createGapBlockers(ends)),
    )
  const triedSizes = new Set<string>()

  for (const targetType of targetTypes) {
    const size = getUnitSize(rules.units[targetType])
    if (triedSizes.has(size.join())) continue
    const maxChangeCount = triedSizes.size ? 1 : MAX_CHANGE_COUNT
    triedSizes.add(size.join())
    const emptyLayout = createIsolatedLayout(targetType)
    let placements: BuildingChange[] | null = addBuildings(emptyLayout, raisedBuildings).isBlocked(size) ? [] : null
    for (let changeCount = 1; !placements && changeCount <= maxChangeCount; changeCount++)
      placements = search.findChanges(emptyLayout, size, changeCount)
    if (!placements) continue

    const changes = addRaisedDepots(
      emptyLayout,
      buildings,
      placements.map(({ replaced, building }) => ({
        building,
        replaced: replaced && buildings[raisedBuildings.indexOf(replaced)],
      })),
      size,
    )
    if (!changes.length) continue
    const fixedBuildings = applyChanges(buildings, changes)
    const { blocks } = addBuildings(emptyLayout, fixedBuildings).computeGroundPassability()
    const admittedTypes = targetTypes.filter((type) => !blocks.includes(type))
    const isTrapping = (candidates: readonly Building[]): boolean =>
      addBuildings(
        createEmptyLayout(context),
        candidates.filter(({ type }) => !wallRules.gateTypes.includes(type)),
      ).isBlocked(getUnitSize(rules.units[wallRules.exitUnitType]))
    const [firstSentence, ...otherSentences] = changes.map((change) => describeChange(context, change))
    const message = joinSentences(
      firstSentence,
      ...otherSentences,
      targetType !== targetTypes[0] &&
        createMessage('wall.stillAdmits', { units: describeUnitList(rules, admittedTypes) }),
      isTrapping(fixedBuildings) && !isTrapping(buildings) && createMessage('wall.trapsOwnUnits'),
    )
    return { changes, plug: null, stops: leak.admits.filter((type) => blocks.includes(type)), message }
  }
  return findPlugFix(
    context,
    addBuildings(createIsolatedLayout(targetTypes[0]), buildings),
    leak,
    targetTypes[0],
    availableTypes,
  )
}
