import {
  ENEMY_COLUMN_COUNT,
  RECORDING_FORMAT,
  type RecordedCall,
  type RecordingHeader,
} from '../../src-main/analysis/model/bot-recording.ts'
import type { Pixel } from '../../src-preload/contract/index.ts'
import { formatText } from '../ui/format-text.ts'

export const RECORDING_EXTENSIONS = ['jsonl', 'gz']
/** An hour of 400 units, with a state and ten routes in every frame, takes about 3 GB. */
const MAX_RECORDING_BYTES = 4 * 2 ** 30
/** Above the protocol's line limit plus a result. */
const MAX_LINE_LENGTH = 16 * 2 ** 20
const MAX_UINT16 = 0xffff

interface CallSummary extends Pick<RecordedCall, 'method' | 'milliseconds'> {
  readonly paths: readonly (readonly Pixel[])[]
  readonly error?: string
  readonly unit?: string
  readonly status?: string
  readonly exposure?: number
}

/** The calls that were answered while the live state was at `frame`. */
export interface RecordingStep {
  readonly frame: number
  /** As in `RecordedCall`. */
  enemies: Uint16Array
  readonly calls: CallSummary[]
}

export interface Recording {
  readonly header: RecordingHeader
  /** Sorted by frame. Only the first game of a recording is read. */
  readonly steps: readonly RecordingStep[]
  readonly isTruncated: boolean
}

type RecordingLine = RecordedCall & { readonly result?: Pick<CallSummary, 'unit' | 'status' | 'exposure'> }

/** Throws on reaching a size limit or damaged compressed data. */
async function* readLines(file: Blob): AsyncGenerator<string> {
  const [firstByte] = new Uint8Array(await file.slice(0, 1).arrayBuffer())
  const bytes = firstByte === 0x1f ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream()
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader()
  let [remainder, totalLength] = ['', 0]
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split(/\r\n?|\n/)
      lines[0] = remainder + lines[0]
      remainder = lines.pop() as string
      totalLength += chunk.value.length
      yield* lines
      if (remainder.length > MAX_LINE_LENGTH || totalLength > MAX_RECORDING_BYTES)
        throw new RangeError('the recording exceeds MAX_LINE_LENGTH or MAX_RECORDING_BYTES')
    }
  } finally {
    reader.cancel().catch(() => undefined)
  }
  yield remainder
}

function parseHeader(line: string): RecordingHeader | null {
  const header = line.includes(RECORDING_FORMAT) ? JSON.parse(line) : null
  return header?.format === RECORDING_FORMAT && header.map ? header : null
}

/** Whether `file` starts with the header of a recording, unlike a state file, which has the same extensions. */
export async function isRecordingFile(file: File): Promise<boolean> {
  if (!/\.jsonl(\.gz)?$/i.test(file.name)) return false
  try {
    for await (const line of readLines(file)) return parseHeader(line) !== null
  } catch {
    // The importer reports an unreadable file.
  }
  return false
}

const isPoint = (point: unknown): boolean => Array.isArray(point) && point.length === 2 && point.every(Number.isFinite)

/** Throws if `call` does not have the shape of a `RecordedCall`. */
function summarizeCall({ frame, method, milliseconds, paths = [], error, result }: RecordingLine): CallSummary {
  const { unit, status, exposure } = result ?? {}
  const texts = [method, error?.message ?? '', unit ?? '', status ?? '']
  if (
    texts.some((text) => typeof text !== 'string') ||
    ![frame, milliseconds, exposure ?? 0].every(Number.isFinite) ||
    !paths.every((path) => path.every(isPoint))
  )
    throw new TypeError('the line is not a recorded call')
  return { method, milliseconds, paths, error: error?.message, unit, status, exposure: exposure ?? undefined }
}

/** Reads `file` up to its end or its first damaged line, so that the recording of a bot that crashed still opens. */
export async function readRecording(file: Blob): Promise<Recording> {
  const steps: RecordingStep[] = []
  let header: RecordingHeader | null = null
  let isTruncated = false
  try {
    for await (const line of readLines(file)) {
      if (!line.trim()) continue
      if (!header) {
        if ((header = parseHeader(line))) continue
        break
      }
      const call: RecordingLine = JSON.parse(line)
      const [summary, lastStep] = [summarizeCall(call), steps.at(-1)]
      if ((isTruncated = !(call.frame >= (lastStep?.frame ?? 0)))) break
      const step =
        lastStep?.frame === call.frame
          ? lastStep
          : { frame: call.frame, enemies: lastStep?.enemies ?? new Uint16Array(), calls: [] }
      if (step !== lastStep) steps.push(step)
      if (call.enemies && call.enemies.length % ENEMY_COLUMN_COUNT === 0)
        step.enemies = Uint16Array.from(call.enemies, (value) => Math.min(value, MAX_UINT16))
      step.calls.push(summary)
    }
  } catch {
    isTruncated = true
  }
  if (!header) throw new Error(formatText('recording.notARecording'))
  if (steps.length === 0) throw new Error(formatText(isTruncated ? 'recording.invalidFirstCall' : 'recording.empty'))
  return { header, steps, isTruncated }
}
