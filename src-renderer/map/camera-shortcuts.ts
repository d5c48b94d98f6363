import { addShortcuts } from '../app/shortcuts.svelte.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Pose } from '../scene/camera-rig.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { flyToWholeMap } from './whole-map.ts'

export function addCameraShortcuts(game: GameSession, layers: Layers): void {
  const createPoseAction = (getPoseChange: (pose: Pose) => Partial<Pose>) => (): void => {
    const { camera } = game.stage
    if (camera) camera.pose = { ...camera.pose, ...getPoseChange(camera.pose) }
  }
  const createPanAction = (right: number, down: number) =>
    createPoseAction(({ target: [x, y], distance, turn }) => {
      const [sin, cos] = [Math.sin(turn), Math.cos(turn)].map((component) => 0.04 * distance * component)
      return { target: [x + right * cos + down * sin, y + down * cos - right * sin] }
    })
  const createZoomAction = (factor: number) => createPoseAction(({ distance }) => ({ distance: distance * factor }))
  const createOrbitAction = (angle: number) =>
    createPoseAction(({ turn }) => (layers.flat ? {} : { turn: turn + angle }))

  addShortcuts(formatText('label.camera'), [
    { keys: 'W', label: formatText('mapView.panUp'), run: createPanAction(0, -1) },
    { keys: 'A', label: formatText('mapView.panLeft'), run: createPanAction(-1, 0) },
    { keys: 'S', label: formatText('mapView.panDown'), run: createPanAction(0, 1) },
    { keys: 'D', label: formatText('mapView.panRight'), run: createPanAction(1, 0) },
    { keys: 'Q', label: formatText('mapView.orbitLeft'), run: createOrbitAction(-Math.PI / 24) },
    { keys: 'E', label: formatText('mapView.orbitRight'), run: createOrbitAction(Math.PI / 24) },
    { keys: '=', label: formatText('mapView.zoomIn'), run: createZoomAction(0.8) },
    { keys: '-', label: formatText('mapView.zoomOut'), run: createZoomAction(1.25) },
    { keys: 'F', label: formatText('mapView.wholeMap'), run: () => flyToWholeMap(game, layers.flat) },
  ])
}
