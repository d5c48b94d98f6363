import { closeSync, openSync, writeFileSync } from 'node:fs'
import type { Frame } from '../../analysis/grid/coordinates.ts'
import { createInputError } from '../../analysis/input-error.ts'
import type { Message } from '../../analysis/model/message.ts'
import { describeCoverage } from '../../analysis/model/unit-coverage.ts'
import { formatStateFileLines } from '../../analysis/tracking/format-state-file.ts'
import { loadAnalysisFromFile, type GamePaths } from '../loading/load-analysis.ts'
import { MAX_STATE_BYTES } from './decode-state-file.ts'
import { describeErrorCause } from './error-cause.ts'

const WRITE_BUFFER_LENGTH = 2 ** 16

interface StateFileRequest extends GamePaths {
  /** The sampling interval, in frames. */
  readonly every: Frame
  /** The output's name in error messages. */
  readonly output: string
  /** An empty file. It is never created here, so a caller that is interrupted can delete it without a race. */
  readonly temporaryPath: string
}

/** Streams a game's state file to `temporaryPath`. Returns a warning for each part of the game that it lacks. */
export function exportStateFile({ every, output, temporaryPath, ...paths }: StateFileRequest): Message[] {
  const { info, rules, terrain, match } = loadAnalysisFromFile(paths)
  if (info.kind === 'map') throw createInputError('stateFile.mapHasNoUnits')
  const game = { rules, map: terrain.map, players: info.players, coverage: match.coverage }
  const lines = formatStateFileLines(match.tracks, game, every)
  const descriptor = openSync(temporaryPath, 'r+')
  let [bufferedText, totalLength] = ['', 0]
  function flushText(): void {
    try {
      writeFileSync(descriptor, bufferedText)
    } catch (error) {
      throw createInputError('file.notWritable', { path: output, cause: describeErrorCause(error) })
    }
    bufferedText = ''
  }
  try {
    for (const line of lines) {
      totalLength += line.length + 1
      if (totalLength > MAX_STATE_BYTES)
        throw createInputError('stateFile.exportTooLarge', { megabytes: MAX_STATE_BYTES / 2 ** 20 })
      bufferedText += `${line}\n`
      if (bufferedText.length >= WRITE_BUFFER_LENGTH) flushText()
    }
    flushText()
  } finally {
    closeSync(descriptor)
  }
  return describeCoverage(match)
}
