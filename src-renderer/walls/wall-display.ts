// Chooses the marks and the legend for the Wall tab's current mode.
import type { LegendEntry } from '../../src-main/presentation/color-scales/legend.ts'
import { createHandle, createRectangle, type Shape } from '../../src-main/presentation/display-list/shapes.ts'
import type { Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import { createTileGridMark } from '../../src-main/presentation/marks/terrain-marks.ts'
import {
  createBuildingMarks,
  createDoorMarks,
  createFixMarks,
  createLeakMarks,
  createSavedWallMarks,
  createWallLegend,
  createWallMarks,
  isTileDetailVisible,
  WALL_COLORS,
  type DrawableDoor,
} from '../../src-main/presentation/marks/wall-marks.ts'
import type { Building } from '../../src-preload/contract/index.ts'
import { getShortName } from '../../src-preload/contract/shared-values.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatName } from '../ui/format-text.ts'
import { isSameBuilding } from './wall-draft.svelte.ts'
import type { CheckedPlan } from './wall-selection.svelte.ts'
import type { WallTabState } from './wall-tab-state.svelte.ts'

interface WallScene {
  readonly game: GameSession
  readonly walls: WallTabState
  readonly layers: Layers
}

/** For a building that the units layer already draws. */
const OUTLINE_ONLY_STYLE = { fill: undefined, label: '' }
/** A saved wall with a building this close to the displayed wall is hidden. */
const MIN_SAVED_WALL_DISTANCE_TILES = 6

const getLabel = ({ rules }: GameSession, { type }: Building): string => formatName(getShortName(rules.units[type]))

/** Returns the door of a lesson step's wall: its open gap, with the units that plug it. */
function findPlannedDoor({ hasPlannedDoor, checkedPlan, enemyType }: WallTabState): DrawableDoor | undefined {
  const leak = hasPlannedDoor ? checkedPlan?.leaks.find(({ admits }) => admits.includes(enemyType)) : undefined
  return leak?.plug ? { ...leak, plug: leak.plug.type, stand: leak.plug.stand } : undefined
}

function createCheckMarks(viewport: Viewport, { game: { rules }, walls }: WallScene, { leaks }: CheckedPlan): Shape[] {
  const { enemyType, fixes } = walls
  const door = findPlannedDoor(walls)
  if (door) return createDoorMarks(viewport, rules, door)
  const { open = [], blocking = [] } = Object.groupBy(leaks, ({ admits }) =>
    admits.includes(enemyType) ? 'open' : 'blocking',
  )
  return [
    ...open.flatMap((leak) => {
      const fix = fixes?.[leaks.indexOf(leak)]
      return fix?.changes.flatMap((change) => createFixMarks(viewport, rules, change)) ?? []
    }),
    ...createLeakMarks(
      viewport,
      rules,
      open.map((leak) => ({ ...leak, plug: fixes?.[leaks.indexOf(leak)]?.plug ?? leak.plug })),
      blocking,
    ),
  ]
}

function createReplayWallMarks(viewport: Viewport, scene: WallScene): Shape[] {
  const { game, walls, layers } = scene
  const { checkedPlan, replayWall } = walls
  if (!checkedPlan) return []
  const { buildings } = checkedPlan.plan
  const isAlreadyDrawn = replayWall.fallbackFrame === null && layers.units
  return [
    ...createWallMarks(viewport, game.rules, buildings, (index) =>
      isAlreadyDrawn ? OUTLINE_ONLY_STYLE : { fill: `${WALL_COLORS.piece}99`, label: getLabel(game, buildings[index]) },
    ),
    ...createCheckMarks(viewport, scene, checkedPlan),
  ]
}

function createDraftMarks(viewport: Viewport, scene: WallScene): Shape[] {
  const { game, walls } = scene
  const { checkedPlan, draft } = walls
  const { previewBuilding, placementError } = walls.placementTool
  const getPlacementError = (building: Building) =>
    checkedPlan?.problems[checkedPlan.plan.buildings.findLastIndex((other) => isSameBuilding(other, building))]
  return [
    ...createWallMarks(viewport, game.rules, draft.buildings, (index) => ({
      placementError: getPlacementError(draft.buildings[index]),
      ...(index === draft.selectedIndex && { outline: { color: WALL_COLORS.plug, width: 2.5 } }),
    })),
    ...(checkedPlan ? createCheckMarks(viewport, scene, checkedPlan) : []),
    ...(previewBuilding
      ? createBuildingMarks(viewport, game.rules, previewBuilding, {
          fill: `${WALL_COLORS.piece}88`,
          outline: { color: '#fff', dash: [4, 4] },
          label: getLabel(game, previewBuilding),
          placementError,
        })
      : []),
  ]
}

function createSearchMarks(viewport: Viewport, { game: { rules }, walls }: WallScene): Shape[] {
  const { selectedWall, searchBoxCorners, place } = walls.search
  const shapes = place && typeof place !== 'string' ? [createHandle(place, 4, '#fff')] : []
  if (selectedWall) {
    const { buildings, door } = selectedWall
    shapes.push(
      ...createWallMarks(viewport, rules, buildings, (index) => (buildings[index].standing ? OUTLINE_ONLY_STYLE : {})),
    )
    if (door) shapes.push(...createDoorMarks(viewport, rules, door))
  } else if (searchBoxCorners) {
    const stroke = { color: '#fff', width: 1.5, dash: [2, 7] }
    shapes.push(createRectangle(searchBoxCorners[0], searchBoxCorners[1], { stroke }))
  }
  return shapes
}

function createOtherWallMarks(viewport: Viewport, { game, walls }: WallScene): Shape[] {
  const { savedWalls, checkedPlan, search, visibleMode } = walls
  const visibleBuildings = (visibleMode === 'find' ? search.selectedWall?.buildings : checkedPlan?.plan.buildings) ?? []
  const isNearVisibleWall = ({ tile: [x, y] }: Building): boolean =>
    visibleBuildings.some(({ tile }) => Math.hypot(x - tile[0], y - tile[1]) < MIN_SAVED_WALL_DISTANCE_TILES)
  return savedWalls.entries
    .filter(({ buildings }) => buildings.length > 0 && !buildings.some(isNearVisibleWall))
    .flatMap((wall) => createSavedWallMarks(viewport, game.rules, { ...wall, name: savedWalls.formatName(wall) }))
}

export function createWallTabMarks(viewport: Viewport, scene: WallScene): Shape[] {
  const { visibleMode } = scene.walls
  if (!visibleMode) return []
  const createModeMarks = { real: createReplayWallMarks, build: createDraftMarks, find: createSearchMarks }[visibleMode]
  return [...createOtherWallMarks(viewport, scene), ...createModeMarks(viewport, scene)]
}

export function createWallGridMarks(viewport: Viewport, { game: { stage, info }, walls }: WallScene): Shape[] {
  if (!walls.visibleMode) return []
  const [target, buildableMask] = [stage.camera?.pose.target, walls.toolData?.buildableMask]
  return target && buildableMask && isTileDetailVisible(viewport, target)
    ? [createTileGridMark(viewport, info.map, buildableMask)]
    : []
}

export function createWallTabLegend({ game: { rules }, walls }: WallScene): LegendEntry[] {
  const { visibleMode, checkedPlan, search, enemyType } = walls
  if (visibleMode === 'find') return search.selectedWall ? [createWallLegend(rules, [], search.selectedWall.door)] : []
  const door = findPlannedDoor(walls)
  if (door) return [createWallLegend(rules, [], door)]
  const openLeaks = checkedPlan?.leaks.filter(({ admits }) => admits.includes(enemyType))
  return visibleMode && openLeaks ? [createWallLegend(rules, openLeaks)] : []
}
