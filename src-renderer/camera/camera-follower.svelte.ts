import { untrack } from 'svelte'
import { prefersReducedMotion } from 'svelte/motion'
import { sampleCameraPath, type CameraPath } from '../../src-main/analysis/model/camera-path.ts'
import type { CameraQuery } from '../../src-main/analysis/model/requests/camera.ts'
import { getDistance } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import { DEFAULT_TILT_RADIANS, type CameraRig, type Pose } from '../scene/camera-rig.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import type { Units } from '../units/units.svelte.ts'

type Subject = CameraQuery['subject']
export type CameraMode = Subject['kind'] | 'free'

export const CAMERA_MODE_KEYS: Record<Subject['kind'], string> = {
  unit: '6',
  army: '7',
  actions: '8',
  screen: '9',
  director: '0',
}
const TARGET_TOLERANCE_PIXELS = 1

/** Moves the camera along the path of a subject. The user can zoom and orbit meanwhile, and a pan ends it. */
export class CameraFollower {
  readonly #game: GameSession
  readonly #units: Units
  readonly #pathRequest: LatestRequest<CameraPath | null>
  #kind = $state<Subject['kind']>('director')
  #unit = $state(0)
  #recordedCameraSlots = $state.raw<readonly number[]>([])
  /** The pose that this last set, and the distance that it had before the user's zoom. */
  #applied: { readonly pose: Pose; readonly baseDistance: number } | null = null

  constructor(game: GameSession, layers: Layers, units: Units) {
    this.#game = game
    this.#units = units
    const { analysisKey, stage, clock } = game
    if (game.info.frames > 0)
      service
        .listRecordedCameras({ analysisKey })
        .then((slots) => (this.#recordedCameraSlots = slots), messages.reportError)
    this.#pathRequest = createLatestRequest(
      () =>
        stage.isFollowing
          ? { analysisKey, subject: this.#subject, speed: clock.speed, isMotionReduced: prefersReducedMotion.current }
          : null,
      async (query) => {
        const path = await service.getCameraPath(query)
        if (!path) messages.reportError(formatText('camera.noSubject'))
        stage.isFollowing &&= path !== null
        return path
      },
    )

    $effect(() => {
      void stage.cameraVersion
      const target = stage.camera?.pose.target
      if (target && this.#applied && getDistance(target, this.#applied.pose.target) > TARGET_TOLERANCE_PIXELS)
        stage.isFollowing = false
    })
    $effect(() => {
      const [path, { camera }] = [this.#pathRequest.value, stage]
      if (!path || !camera || !stage.isFollowing) return void (this.#applied = null)
      const [frame, isFlat] = [layers.displayed?.frame ?? clock.frame, layers.flat]
      untrack(() => this.#moveCamera(camera, path, frame, isFlat))
    })
    stage.addToolProvider(() => {
      const { camera, isFollowing } = stage
      if (!camera || !isFollowing) return null
      return { onZoom: (factor) => (camera.pose = { ...camera.pose, distance: factor * camera.pose.distance }) }
    })
    addShortcuts(
      formatText('label.camera'),
      (Object.entries(CAMERA_MODE_KEYS) as [Subject['kind'], string][]).map(([kind, keys]) => ({
        keys,
        label: formatText('camera.shortcut', { mode: kind }),
        run: () => void (this.mode = this.mode === kind ? 'free' : kind),
      })),
    )
  }

  get mode(): CameraMode {
    return this.#game.stage.isFollowing ? this.#kind : 'free'
  }

  /** Ignores a mode that is not in `availableModes`. */
  set mode(mode: CameraMode) {
    if (!this.availableModes.includes(mode)) return
    this.#game.stage.isFollowing = mode !== 'free'
    if (mode !== 'free') this.#kind = mode
    if (mode === 'unit') this.#unit = this.#units.selected?.unit ?? this.#unit
  }

  get availableModes(): CameraMode[] {
    const { player, info } = this.#game
    const isTracked = this.#game.isTracked(player)
    const availability: Record<CameraMode, boolean> = {
      free: true,
      director: info.frames > 0,
      army: isTracked,
      actions: isTracked,
      screen: this.#recordedCameraSlots.some((slot) => slot === player),
      unit: this.#units.selected !== null,
    }
    return (Object.keys(availability) as CameraMode[]).filter((mode) => availability[mode] || mode === this.mode)
  }

  get #subject(): Subject {
    const kind = this.#kind
    if (kind === 'director') return { kind }
    return kind === 'unit' ? { kind, unit: this.#unit } : { kind, player: this.#game.player ?? 0 }
  }

  #moveCamera(camera: CameraRig, path: CameraPath, frame: number, isFlat: boolean): void {
    const { center, radius } = sampleCameraPath(path, frame)
    const { pose } = camera
    const tilt = isFlat ? 0 : pose.tilt < 0.01 ? DEFAULT_TILT_RADIANS : pose.tilt
    const baseDistance = camera.computeFittingPose([-radius, -radius], [radius, radius], 0).distance
    const zoom = this.#applied ? pose.distance / this.#applied.baseDistance : 1
    camera.pose = { target: center, distance: zoom * baseDistance, tilt, turn: isFlat ? 0 : pose.turn }
    this.#applied = { pose: camera.pose, baseDistance }
  }
}
