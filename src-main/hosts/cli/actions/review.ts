import type { Installation } from '../../../installation.ts'
import { formatMessage } from '../../../presentation/messages/format-message.ts'
import type { MomentOptions } from '../commands/options.ts'
import { listInputFiles } from '../input-files.ts'
import { loadMapFileIfNeeded } from '../load-map-file.ts'
import { processFiles } from '../process-files.ts'
import { printJson, printLines, printWarning } from '../terminal.ts'

export async function printReviews(
  installation: Installation,
  paths: string[],
  options: MomentOptions & { scouting?: true },
): Promise<void> {
  const { state, player, json } = options
  let previousOutput: Promise<unknown> = Promise.resolve()
  await processFiles(installation, await listInputFiles(paths, 'replay'), ({ path }, runJob) => {
    const result = loadMapFileIfNeeded(installation, path, options).then((mapBytes) =>
      runJob('reviewFile', {
        path,
        state,
        mapBytes,
        player,
        format: json ? 'json' : 'text',
        includesScoutingRoutes: options.scouting === true,
      }),
    )
    // Files finish in any order, and are printed in the order given.
    const output = Promise.allSettled([result, previousOutput]).then(async () => {
      const { text, warnings } = await result
      for (const warning of warnings) printWarning(`${path}: ${formatMessage(warning)}`)
      if (json) printJson(JSON.parse(text))
      else printLines(text)
    })
    previousOutput = output
    return output
  })
}
