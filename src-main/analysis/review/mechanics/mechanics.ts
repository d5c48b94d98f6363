import { TILE_SIZE, type Frame } from '../../grid/coordinates.ts'
import type { GameRules } from '../../model/rules.ts'
import { listEffectiveActions, type Action, type ActionLog, type CameraTrack } from './actions.ts'

const STEP_SECONDS = 30
/** In keyboard order. */
const CONTROL_GROUPS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0]
/** About the height of the screen, so that a longer move shows different ground. */
const MIN_SCREEN_CHANGE_PIXELS = 15 * TILE_SIZE

/** Events per minute of real time. */
interface Rate {
  /** From the start of the game to the player's last action. */
  readonly mean: number
  /** Entry `i` covers the frames from `i * step` to the next step. The last entry extends to the last action. */
  readonly values: readonly number[]
}

/** How one player used the keyboard and mouse. Plain data. */
export interface PlayerMechanics {
  readonly slot: number
  readonly step: Frame
  readonly apm: Rate
  readonly effectiveApm: Rate
  readonly controlGroups: readonly {
    readonly group: number
    readonly assignCount: number
    readonly recallCount: number
  }[]
  /** The fraction of the player's selections that recall a control group. */
  readonly hotkeyFraction: number
  /** Null if the replay does not record the camera. */
  readonly camera: (CameraTrack & { readonly screenChanges: Rate }) | null
}

/** Returns the frames at which the camera has moved a screen away from where it was at the last such frame. */
function listScreenChanges({ frames, x, y }: CameraTrack): Frame[] {
  let anchor = 0
  return [...frames].filter((_, index) => {
    if (Math.hypot(x[index] - x[anchor], y[index] - y[anchor]) < MIN_SCREEN_CHANGE_PIXELS) return false
    anchor = index
    return true
  })
}

/** Returns the mechanics of each slot that has actions in `logs`. */
export function computeMechanics(logs: readonly ActionLog[], rules: GameRules): PlayerMechanics[] {
  const framesPerSecond = rules.framesPerRealSecond ?? rules.framesPerSecond
  const step = Math.round(STEP_SECONDS * framesPerSecond)
  const activeLogs = logs.filter(({ actions }) => actions.length > 0)
  return [...Map.groupBy(activeLogs, ({ slot }) => slot)].map(([slot, slotLogs]): PlayerMechanics => {
    const actions = slotLogs.flatMap((log) => log.actions)
    const lastFrame = actions.reduce((latest, { frame }) => Math.max(latest, frame), 1)
    const stepCount = Math.max(1, Math.floor(lastFrame / step))
    const toPerMinute = (count: number, frameCount: number): number =>
      Math.round((count * 60 * framesPerSecond) / frameCount)
    const computeRate = (allFrames: readonly Frame[]): Rate => {
      const frames = allFrames.filter((frame) => frame <= lastFrame)
      const counts = new Array<number>(stepCount).fill(0)
      for (const frame of frames) counts[Math.min(stepCount - 1, Math.floor(frame / step))]++
      return {
        mean: toPerMinute(frames.length, lastFrame),
        values: counts.map((count, index) =>
          toPerMinute(count, index < stepCount - 1 ? step : lastFrame - index * step),
        ),
      }
    }
    const getFrame = ({ frame }: Action): Frame => frame
    const { select = [], recallGroup = [], assignGroup = [] } = Object.groupBy(actions, ({ kind }) => kind)
    const { camera } = slotLogs[0]
    return {
      slot,
      step,
      apm: computeRate(actions.map(getFrame)),
      effectiveApm: computeRate(
        slotLogs.flatMap((log) => listEffectiveActions(log.actions, framesPerSecond)).map(getFrame),
      ),
      controlGroups: CONTROL_GROUPS.map((group) => ({
        group,
        assignCount: assignGroup.filter(({ id }) => id === group).length,
        recallCount: recallGroup.filter(({ id }) => id === group).length,
      })),
      hotkeyFraction: recallGroup.length / Math.max(1, recallGroup.length + select.length),
      camera: camera && { ...camera, screenChanges: computeRate(listScreenChanges(camera)) },
    }
  })
}
