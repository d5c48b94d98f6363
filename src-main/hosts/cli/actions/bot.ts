import { once } from 'node:events'
import { isInputError } from '../../../analysis/input-error.ts'
import type { Installation } from '../../../installation.ts'
import { BotSession } from '../../../operations/bot/bot-session.ts'
import { formatErrorCause } from '../../../operations/files/error-cause.ts'
import { createBotGame } from '../../bot/bot-game.ts'
import { createStartupFailure, JsonRpcServer } from '../../bot/json-rpc.ts'
import { Recorder } from '../../bot/recorder.ts'
import type { MomentOptions } from '../commands/options.ts'
import { openAnalysis } from '../open-analysis.ts'
import { printJson, reportInputError } from '../terminal.ts'

type BotOptions = MomentOptions & { readonly record?: string }

/** A failure is also written as a response, because a bot inside a game has no standard error to read. */
function openSession(file: string, options: BotOptions): { session: BotSession; recorder?: Recorder } {
  const { record, force = false } = options
  try {
    const session = new BotSession(openAnalysis(file, options))
    // Analyzes the terrain now, so that the first frame of the game does not wait for it.
    void session.game.terrain
    if (record === undefined) return { session }
    const onError = (error: unknown): void => reportInputError(`${record}: ${formatErrorCause(error)}`)
    return { session, recorder: new Recorder(session, record, force, onError) }
  } catch (error) {
    if (isInputError(error) && !process.stdout.isTTY) printJson(createStartupFailure(error))
    throw error
  }
}

/** Answers JSON-RPC requests from standard input until it ends. */
export async function serveBot(installation: Installation, file: string, options: BotOptions): Promise<void> {
  const { stdin, stdout } = process
  const { session, recorder } = openSession(file, options)
  const writeLine = (line: string): void => {
    if (!stdout.write(`${line}\n`)) stdin.pause()
  }
  const server = new JsonRpcServer(
    createBotGame(session, installation.wallWorkerScript),
    writeLine,
    recorder?.recordCall,
  )
  stdout.on('drain', () => stdin.resume()).on('close', () => stdin.destroy())
  await once(
    stdin.on('data', (chunk: Buffer) => server.receiveChunk(chunk)).on('end', () => stdin.destroy()),
    'close',
  )
  await server.endInput()
  await recorder?.close()
}
