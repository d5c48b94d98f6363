// Converts between the window's view state and its serialized form in a lesson step.
import type { Pixel, Step } from '../../src-preload/contract/index.ts'
import { findUnitType } from '../../src-preload/contract/shared-values.ts'
import { app } from '../app/app.svelte.ts'
import { Layers } from '../layers/layers.svelte.ts'
import { Moments } from '../moments/moments.svelte.ts'
import { Notes } from '../notes/notes.svelte.ts'
import { findReview } from '../review/review.svelte.ts'
import { Routes } from '../routes/routes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { WallTabState } from '../walls/wall-tab-state.svelte.ts'
import { registerAttachment } from './step-attachments.ts'
import { captureHeatmap } from './step-heatmap.ts'
import { captureRecording } from './step-recording.ts'

export type StepView = Omit<Step, 'id' | 'caption'>

function captureCamera({ stage: { camera } }: GameSession): Step['camera'] {
  if (!camera) return null
  // Rounding errors can put the camera's target slightly outside the map.
  const [x, y] = camera.pose.target.map((value) => Math.max(0, value))
  return { ...camera.pose, target: [x, y] as Pixel, aspect: camera.aspect }
}

function captureWall({ rules }: GameSession, walls: WallTabState): Step['wall'] {
  const { visibleMode, startTile: start } = walls
  if (!visibleMode) return null
  const against = rules.units[walls.enemyType].name
  if (visibleMode === 'real') return { against, plan: null }
  const plannedBuildings = visibleMode === 'find' ? (walls.search.selectedWall?.buildings ?? []) : walls.draft.buildings
  const buildings = plannedBuildings.map(({ type, tile }) => ({ unit: rules.units[type].name, tile }))
  const hasDoor = visibleMode === 'find' ? Boolean(walls.search.selectedWall?.door) : walls.hasPlannedDoor
  return { against, plan: { start, buildings, ...(hasDoor && { hasDoor }) } }
}

export function captureStateFile(): Step['stateFile'] {
  const file = app.stateFile
  return file && { fileName: file.name, attachment: registerAttachment(file, () => file.bytes) }
}

export function captureView(game: GameSession): StepView {
  const { features, rules } = game
  const layers = features.get(Layers)
  const routes = features.get(Routes)
  const notes = features.get(Notes)
  const walls = features.get(WallTabState)
  const { overlay, threatLayer, influenceLayer, decay, momentum, frontLine } = layers
  const { known, activeThreat, threatMemory, memoryHalfLife, terrain, relief, flat, units, chokes, bases } = layers
  const { from, to, via, zones, planner, caution, influence, goalToFriendly, alternatives } = routes
  const [heatmap, stateFile, recording] = [captureHeatmap(game), captureStateFile(), captureRecording(game)]
  return {
    ...(heatmap && { heatmap }),
    ...(stateFile && { stateFile }),
    ...(recording && { recording }),
    replay: game.entry.id,
    frame: game.clock.frame,
    player: walls.visibleMode === 'real' ? walls.player : game.player,
    camera: captureCamera(game),
    layers: {
      ...{ overlay, threatLayer, influenceLayer, decay, momentum, frontLine },
      ...{ known, activeThreat, threatMemory, memoryHalfLife, terrain, relief, flat, units, chokes, bases },
      ...(layers.fog && { fog: true }),
    },
    planning: {
      ...{ from, to, via, zones, planner, caution, influence, goalToFriendly, alternatives },
      unit: rules.units[routes.unit].name,
      ...(routes.group.length > 0 && { group: routes.group.map((type) => rules.units[type].name) }),
      whatIf: routes.whatIf.map(({ type, position }) => ({ unit: rules.units[type].name, position })),
    },
    move: notes.comparison.armyMove,
    wall: captureWall(game, walls),
    marker: features.get(Moments).marker,
    computedRoute: notes.comparison.captureComputedRoute(),
    notes: [...(findReview(game)?.visibleNotes ?? []), ...notes.visible],
  }
}

/** Restores everything except the attachments, and the camera, which `restoreCamera` sets once the map has been laid out. */
export function restoreView(game: GameSession, view: StepView): void {
  const { unit, group = [], whatIf, ...planning } = view.planning
  const getUnitTypeId = (name: string): number => findUnitType(game.rules, name).id
  game.clock.isPlaying = false
  game.clock.seek(view.frame)
  game.player = view.player
  game.features.get(Moments).clearSelection()
  // Setting the unit also clears the group and sets the threat layer, so both are restored afterwards.
  Object.assign(game.features.get(Routes), planning, {
    unit: getUnitTypeId(unit),
    group: group.map(getUnitTypeId),
    whatIf: whatIf.map(({ unit, position }) => ({ type: getUnitTypeId(unit), position })),
  })
  Object.assign(game.features.get(Layers), { fog: false }, view.layers)
  game.lessonStep = { ...view, frame: game.clock.frame }
}

export function restoreCamera({ stage: { camera } }: GameSession, view: StepView, shouldAnimate: boolean): void {
  if (!camera || !view.camera) return
  const { aspect, ...savedPose } = view.camera
  const pose = { ...savedPose, distance: savedPose.distance * Math.max(1, aspect / camera.aspect) }
  if (shouldAnimate) camera.flyTo(pose)
  else camera.pose = pose
}
