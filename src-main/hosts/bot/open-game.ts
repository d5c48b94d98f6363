// Sets `InputError.formatDetail`, which gives the errors of the API their text.
import '../../presentation/messages/format-message.ts'
import { fileURLToPath } from 'node:url'
import type * as Api from '../../../types/index.d.ts'
import { GameAnalysis } from '../../analysis/game-analysis.ts'
import { createInputError, runWithFileName } from '../../analysis/input-error.ts'
import { createCoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import { BotSession } from '../../operations/bot/bot-session.ts'
import { readInputFile } from '../../operations/files/read-input-file.ts'
import { createBotGame } from './bot-game.ts'
import { parseOpenOptions } from './parse-request.ts'
import { Recorder } from './recorder.ts'

const toPath = <Source>(source: Source | URL): Source | string =>
  source instanceof URL ? fileURLToPath(source) : source

/** Calls `parseBytes` with the content of `source`. If that is a path, an `InputError` names it. */
function readSource<Result>(source: Exclude<Api.GameSource, URL>, parseBytes: (bytes: Uint8Array) => Result): Result {
  if (typeof source === 'string') return runWithFileName(source, () => parseBytes(readInputFile(source)))
  if (source instanceof Uint8Array) return parseBytes(source)
  if (source instanceof ArrayBuffer) return parseBytes(new Uint8Array(source))
  const toArrays = (_: string, value: unknown): unknown => (value instanceof Uint8Array ? [...value] : value)
  return parseBytes(new TextEncoder().encode(JSON.stringify(source, toArrays)))
}

/** Opens a game for the library API, which reads no cache and writes no file but the recording. */
export function openBotGame(source: Api.GameSource, options: Api.OpenOptions, wallWorkerScript: string): Api.Game {
  const { cells, map, record, force = false } = parseOpenOptions(options)
  const mapBytes = map === undefined ? undefined : readSource(toPath(map), (bytes) => bytes)
  const session = readSource(toPath(source), (bytes) => {
    const analysis = new GameAnalysis(bytes, {}, mapBytes)
    if (cells) analysis.coordinateSystem = createCoordinateSystem(analysis.rules, analysis.info.map)
    if (cells && !analysis.coordinateSystem.usesCells) throw createInputError('bot.cellsUnsupported')
    // Analyzes the terrain now, so that the first frame of the game does not wait for it.
    void analysis.terrain
    return new BotSession(analysis)
  })
  const writeErrors: unknown[] = []
  const recorder =
    record === undefined ? undefined : new Recorder(session, toPath(record), force, (error) => writeErrors.push(error))
  return {
    ...createBotGame(session, wallWorkerScript, recorder?.recordCall),
    async close() {
      await recorder?.close()
      if (writeErrors.length > 0) throw writeErrors[0]
    },
  }
}
