import { listGameWarnings } from '../../../analysis/model/game-warnings.ts'
import { formatClock } from '../../../analysis/model/clock.ts'
import type { ReplayInfo } from '../../../analysis/model/replay-info.ts'
import { getGameRules } from '../../../analysis/games/registry.ts'
import type { Installation } from '../../../installation.ts'
import { readFileInfos } from '../../../operations/files/file-info.ts'
import type { CommonOptions } from '../commands/options.ts'
import { listInputFiles } from '../input-files.ts'
import { reportInputError, printLines, printJson, formatTable, terminalState } from '../terminal.ts'
import { formatMessage } from '../../../presentation/messages/format-message.ts'
import { formatReplayInfo } from '../../../presentation/messages/format-replay-info.ts'

/** Up to this many files are read in the main process, which takes less time than starting a worker. */
const FILES_PER_BATCH = 64

export const formatPlayedDate = ({ playedAt }: ReplayInfo): string =>
  playedAt === null ? '' : new Date(playedAt).toISOString().slice(0, 10)

function formatFileInfo(file: string, info: ReplayInfo): string[] {
  const { map, players, winner, frames } = info
  const lines = [
    file,
    `  ${map.name}, ${map.width} × ${map.height} tiles${map.tileset === 'unknown' ? '' : `, ${map.tileset}`}`,
  ]
  if (info.kind === 'replay') {
    const durationText = `${formatClock(getGameRules(info), frames)} (${frames} frames, ${info.commandCount} commands)`
    const winnerLabel = winner.source === 'recorded' ? 'won' : 'probably won'
    const rows = players.map(({ slot, name, race, team, apm, opener, observer, computer }) => {
      const remarks = [observer && 'observer', computer && 'computer', !observer && team === winner.team && winnerLabel]
      return [slot, name, race, team, Math.round(apm), opener.buildings, remarks.filter(Boolean).join(', ')]
    })
    lines.push(`  ${[durationText, info.gameType, info.version, formatPlayedDate(info)].filter(Boolean).join(', ')}`)
    lines.push(
      ...formatTable([
        [
          'Slot',
          'Player',
          'Race',
          'Team',
          'APM',
          players.some(({ opener }) => opener.source === 'estimated') ? 'Opener (estimated)' : 'Opener',
          '',
        ],
        ...rows,
      ]),
    )
  }
  return [...lines, ...listGameWarnings(info).map((warning) => `  ${formatMessage(warning)}`)]
}

export async function printInfo(installation: Installation, paths: string[], { json }: CommonOptions): Promise<void> {
  const files = (await listInputFiles(paths)).map(({ path }) => path)
  const printResult = (result: ReplayInfo | string, index: number): void => {
    const file = files[index]
    if (typeof result === 'string') reportInputError(`${file}: ${result}`)
    else if (json) printJson({ file, ...formatReplayInfo(result) })
    else printLines(...(index > 0 ? [''] : []), ...formatFileInfo(file, result))
  }
  if (files.length <= FILES_PER_BATCH) return readFileInfos(files).forEach(printResult)

  const { runWithWorkerPool } = await import('../process-files.ts')
  await runWithWorkerPool(installation, async (pool) => {
    const batches = Array.from({ length: Math.ceil(files.length / FILES_PER_BATCH) }, (_, batchIndex) => {
      const batchFiles = files.slice(batchIndex * FILES_PER_BATCH, (batchIndex + 1) * FILES_PER_BATCH)
      return pool.run('readFileInfos', batchFiles).catch((error: Error) => batchFiles.map(() => error.message))
    })
    let index = 0
    for (const batch of batches) {
      for (const result of await batch) printResult(result, index++)
      if (terminalState.isOutputClosed) return
    }
  })
}
