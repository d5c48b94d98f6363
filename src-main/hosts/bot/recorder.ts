import { createWriteStream, openSync } from 'node:fs'
import { PassThrough, type Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { constants, createGzip } from 'node:zlib'
import type { Pixel } from '../../analysis/grid/coordinates.ts'
import { createInputError, InputError, prefixWithFileName } from '../../analysis/input-error.ts'
import { RECORDING_FORMAT, type RecordedCall, type RecordingHeader } from '../../analysis/model/bot-recording.ts'
import { HIDDEN } from '../../analysis/tracking/unit-tracks.ts'
import { FORMAT_VERSION } from '../../exports/conventions/format-version.ts'
import type { BotSession } from '../../operations/bot/bot-session.ts'
import { describeErrorCause } from '../../operations/files/error-cause.ts'
import type { CallObserver } from './json-rpc.ts'

type RouteResult = { readonly waypoints?: readonly Pixel[]; readonly legs?: readonly RouteResult[] }

/** Their results hold a value for each cell of the map, and are left out. */
const GRID_METHODS = ['getThreatGrid', 'getInfluenceGrid', 'getFlowField']

function openRecordingFile(path: string, overwrite: boolean): number {
  try {
    return openSync(path, overwrite ? 'w' : 'wx')
  } catch (error) {
    const isExisting = (error as NodeJS.ErrnoException).code === 'EEXIST'
    throw prefixWithFileName(
      path,
      isExisting ? createInputError('bot.recordingExists') : new InputError(describeErrorCause(error)),
    )
  }
}

/** Writes each call as a line of JSON. A recording that a crash cuts short is valid up to its last whole line. */
export class Recorder {
  readonly #session: BotSession
  readonly #stream: Writable
  readonly #completion: Promise<void>

  /** A `path` that ends in .gz is compressed. `onError` is called if writing fails, and the recording then stops. */
  constructor(session: BotSession, path: string, overwrite: boolean, onError: (error: unknown) => void) {
    const file = createWriteStream('', { fd: openRecordingFile(path, overwrite) })
    const stream = path.endsWith('.gz') ? createGzip({ level: 1, flush: constants.Z_SYNC_FLUSH }) : new PassThrough()
    this.#session = session
    this.#stream = stream
    this.#completion = pipeline(stream, file).catch(onError)
    const { game, map } = session.game.info
    const header: RecordingHeader = { format: RECORDING_FORMAT, version: FORMAT_VERSION, game, map }
    this.#writeLine({ ...header, cells: session.game.coordinateSystem.usesCells })
  }

  readonly recordCall: CallObserver = (method, params, outcome, milliseconds) => {
    const { live, game } = this.#session
    const result = 'result' in outcome ? (outcome.result as RouteResult) : undefined
    const paths = (result?.legs ?? [result]).flatMap((route) =>
      route?.waypoints?.length ? [route.waypoints.map((point) => game.coordinateSystem.toPixel(point))] : [],
    )
    const call: RecordedCall = {
      frame: live?.state.frame ?? 0,
      method,
      milliseconds: Math.round(milliseconds * 1000) / 1000,
      enemies: result && method.endsWith('State') ? this.#listEnemies() : undefined,
      paths: paths.length > 0 ? paths : undefined,
    }
    this.#writeLine({ ...call, params, ...(result && GRID_METHODS.includes(method) ? {} : outcome) })
  }

  close(): Promise<void> {
    this.#stream.end()
    return this.#completion
  }

  #listEnemies(): number[] {
    const { frame, units, friendlySlots } = this.#session.requireLiveAnalysis().state
    const values: number[] = []
    for (const { owner, type, x, y, flags, lastSeenFrame } of units.values())
      if (!friendlySlots.has(owner) && !(flags & HIDDEN))
        values.push(type, Math.round(x), Math.round(y), lastSeenFrame === null ? 0 : Math.max(1, frame - lastSeenFrame))
    return values
  }

  #writeLine(value: object): void {
    if (this.#stream.writable) this.#stream.write(`${JSON.stringify(value)}\n`)
  }
}
