import type { Installation } from '../../../installation.ts'
import { formatText } from '../../../presentation/messages/format-message.ts'
import { writeFilesAtomically } from '../../../service/write-files-atomically.ts'
import type { MomentOptions } from '../commands/options.ts'
import { listInputFiles } from '../input-files.ts'
import { loadMapFileIfNeeded } from '../load-map-file.ts'
import { assertReplaceable } from '../output-files.ts'
import { assignOutputPaths } from '../output-paths.ts'
import { processFiles } from '../process-files.ts'
import { printJson, printLines, printWarning } from '../terminal.ts'

export async function writeEconomyFiles(
  installation: Installation,
  paths: string[],
  options: MomentOptions & { out: string; every: number; csv?: true },
): Promise<void> {
  const { out, every, state, json } = options
  const files = assignOutputPaths(await listInputFiles(paths, 'replay'), out, '.economy.json')
  const count = await processFiles(installation, files, async ({ path, output }, runJob) => {
    const csvOutput = options.csv && output.replace(/json$/, 'csv')
    await assertReplaceable(output, 'economy file', options)
    if (csvOutput) await assertReplaceable(csvOutput, 'economy table', options)
    const mapBytes = await loadMapFileIfNeeded(installation, path, options)
    const texts = await runJob('exportEconomyFiles', { path, state, mapBytes, every, includesCsv: Boolean(csvOutput) })
    writeFilesAtomically([
      { path: output, content: texts.json },
      ...(csvOutput && texts.csv ? [{ path: csvOutput, content: texts.csv }] : []),
    ])
    for (const omission of texts.omissions) printWarning(`${path}: ${formatText('economy.playerOmitted', omission)}`)
    if (json) printJson({ file: path, output, csvOutput })
  })
  if (!json) printLines(formatText('economy.filesWritten', { count, directory: out }))
}
