import { ENEMY_COLUMN_COUNT } from '../../src-main/analysis/model/bot-recording.ts'
import { normalizeKey } from '../../src-main/analysis/model/normalize-key.ts'
import type { BelievedEnemy } from '../../src-main/presentation/marks/recording-marks.ts'
import { chooseFiles, type UserFile } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import type { GameSession, Panel } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { readRecording, RECORDING_EXTENSIONS, type Recording, type RecordingStep } from './read-recording.ts'

/** A bot may plan less often than it updates its state, so its last plans stay on the map for this long. */
const PLAN_DISPLAY_SECONDS = 3

const hasQueries = ({ calls }: RecordingStep): boolean =>
  calls.some(({ method, error }) => error || !method.endsWith('State'))

const hasRoutes = ({ calls }: RecordingStep): boolean => calls.some(({ paths }) => paths.length > 0)

/** The recording of `highground bot --record` that is shown over the replay. */
export class BotRecording {
  recording = $state.raw<(Recording & { readonly file: UserFile }) | null>(null)
  isLoading = $state(false)
  /** The call whose route is emphasized. */
  hoveredCall = $state.raw<RecordingStep['calls'][number] | null>(null)
  readonly #game: GameSession
  readonly #panel: Panel

  readonly #stepIndex = $derived.by(
    () => this.recording?.steps.findLastIndex(({ frame }) => frame <= this.#game.clock.frame) ?? -1,
  )

  /** The last state at or before the clock. */
  readonly step: RecordingStep | undefined = $derived(this.recording?.steps[this.#stepIndex])

  /** The last step with queries, if it is recent. */
  readonly queryStep: RecordingStep | undefined = $derived.by(() => {
    const { clock, rules } = this.#game
    const steps = this.recording?.steps ?? []
    const minFrame = clock.frame - PLAN_DISPLAY_SECONDS * rules.framesPerSecond
    for (let index = this.#stepIndex; index >= 0 && steps[index].frame >= minFrame; index--)
      if (hasQueries(steps[index])) return steps[index]
    return undefined
  })

  readonly enemies: readonly BelievedEnemy[] = $derived.by(() => {
    const { units, framesPerSecond } = this.#game.rules
    const values = this.step?.enemies ?? new Uint16Array()
    const enemies: BelievedEnemy[] = []
    for (let offset = 0; offset < values.length; offset += ENEMY_COLUMN_COUNT) {
      const [typeId, x, y, ageFrames] = values.subarray(offset)
      const type = units.at(typeId)
      if (type) enemies.push({ type, position: [x, y], ageSeconds: ageFrames / framesPerSecond })
    }
    return enemies
  })

  /** The name of the recording's map if it differs. That is no error, because a map's name depends on the language. */
  readonly otherMapName: string | null = $derived.by(() => {
    const name = String(this.recording?.header.map.name ?? '')
    const [recordedName, openName] = [name, this.#game.info.map.name].map(normalizeKey)
    // A Brood War replay's header truncates the name.
    return recordedName.startsWith(openName) || openName.startsWith(recordedName) ? null : name
  })

  /** `panel` is shown while a recording is open. */
  constructor(game: GameSession, panel: Panel) {
    this.#panel = panel
    this.#game = game
  }

  /**
   * Seeks to the first route of `file`, unless there is one at the clock. If `file` is invalid or is of a map of another
   * size, reports the error and keeps the previous recording.
   */
  async loadFile(file: File): Promise<void> {
    const { info } = this.#game
    this.isLoading = true
    try {
      if (info.frames === 0) throw new Error(formatText('recording.needsReplay'))
      const recording = await readRecording(file)
      const { game, map } = recording.header
      if (game !== info.game || map.width !== info.map.width || map.height !== info.map.height)
        throw new Error(formatText('recording.otherMap', { name: String(map.name) }))
      this.showRecording(recording, { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })
      this.#game.panel = this.#panel.name
      if (!this.queryStep || !hasRoutes(this.queryStep)) {
        const { clock } = this.#game
        clock.seek(recording.steps.find(hasRoutes)?.frame ?? clock.frame)
      }
      // An earlier attempt may have failed because another game was open.
      for (const message of messages.visible)
        if (message.text.startsWith(`${file.name}: `)) messages.dismissMessage(message)
    } catch (error) {
      messages.reportError(`${file.name}: ${(error as Error).message}`)
    } finally {
      this.isLoading = false
    }
  }

  /** `file` is the source of `recording`, which a lesson step stores. */
  showRecording(recording: Recording, file: UserFile): void {
    if (!this.recording) this.#game.addPanel(this.#panel)
    this.recording = { ...recording, file }
  }

  readonly chooseFile = async (): Promise<void> => {
    const [file] = await chooseFiles(RECORDING_EXTENSIONS)
    if (file) await this.loadFile(file)
  }

  readonly closeRecording = (): void => {
    const game = this.#game
    game.panels = game.panels.filter((panel) => panel !== this.#panel)
    if (game.panel === this.#panel.name) game.panel = game.panels[0].name
    this.recording = null
  }

  showCall({ paths }: RecordingStep['calls'][number]): void {
    if (paths.length > 0) this.#game.stage.flyToPoints(paths.flat())
  }

  /** Returns the frame of the nearest step before or after the clock that has a query or, with `needsError`, an error. */
  findStepFrame(direction: 1 | -1, needsError = false): number | undefined {
    const steps = this.recording?.steps ?? []
    for (let index = Math.max(0, this.#stepIndex); index >= 0 && index < steps.length; index += direction) {
      const step = steps[index]
      const isMatch = needsError ? step.calls.some(({ error }) => error) : hasQueries(step)
      if (isMatch && (step.frame - this.#game.clock.frame) * direction > 0) return step.frame
    }
    return undefined
  }
}
