import type { Installation } from '../../../installation.ts'
import { formatMessage } from '../../../presentation/messages/format-message.ts'
import type { MomentOptions } from '../commands/options.ts'
import { loadMapFileIfNeeded } from '../load-map-file.ts'
import { processFiles } from '../process-files.ts'
import { listInputFiles } from '../input-files.ts'
import { assertReplaceable, runWithStagedFiles } from '../output-files.ts'
import { assignOutputPaths } from '../output-paths.ts'
import { formatCount, printLines, printJson, printWarning } from '../terminal.ts'

export async function writeStateFiles(
  installation: Installation,
  paths: string[],
  options: MomentOptions & { out: string; every: number },
): Promise<void> {
  const { out, every, state, json } = options
  const files = assignOutputPaths(await listInputFiles(paths, 'replay'), out, '.jsonl')
  const fileCount = await processFiles(installation, files, async ({ path, output }, runJob) => {
    await assertReplaceable(output, 'estimated state file', options)
    const mapBytes = await loadMapFileIfNeeded(installation, path, options)
    const warnings = await runWithStagedFiles(async (stagedFiles) => {
      const temporaryPath = stagedFiles.addFile({ path: output, content: '' })
      const gaps = await runJob('exportStateFile', { path, state, mapBytes, every, output, temporaryPath })
      stagedFiles.commit()
      return gaps
    })
    for (const warning of warnings) printWarning(`${path}: ${formatMessage(warning)}`)
    if (json) printJson({ file: path, output })
  })
  if (!json) printLines(`Wrote ${formatCount(fileCount, 'state file')} to ${out}`)
}
