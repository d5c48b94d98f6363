import { join } from 'node:path'
import { readGame } from '../../../analysis/games/registry.ts'
import type { Installation } from '../../../installation.ts'
import { computeFileId, computeMapFileHash } from '../../../operations/files/hashes.ts'
import type { ManifestEntry } from '../../../exports/schemas/pack.ts'
import type { Progress } from '../../../operations/job-context.ts'
import type { GamePaths } from '../../../operations/loading/load-analysis.ts'
import type { Pack } from '../../../operations/pack/bot-pack.ts'
import type { PackPlan } from '../../../operations/pack/pack-plan.ts'
import type { PackPart } from '../../../operations/pack/pack-tasks.ts'
import type { PackInput } from '../../../operations/pack/pack-request.ts'
import { readInputFile } from '../../../operations/files/read-input-file.ts'
import type { Library } from '../../../library/library.ts'
import { toAnnotatedRoutes } from '../../../service/annotated-routes.ts'
import type { CommonOptions } from '../commands/options.ts'
import { loadMapFileIfNeeded } from '../load-map-file.ts'
import { runWithOptionalLibrary } from '../open-library.ts'
import { assertPackPathAvailable, writePackDirectory } from '../pack-directory.ts'
import { processFiles, WORKER_COUNT, type RunJob } from '../process-files.ts'
import { listInputFiles } from '../input-files.ts'
import { assignOutputPaths } from '../output-paths.ts'
import { formatCount, printLines, printJson, printWarning } from '../terminal.ts'

interface ExportOptions extends CommonOptions, PackInput {
  readonly out: string
  readonly state?: string
}

/**
 * Writes a bot pack for each input. Reads annotated routes from the library if it exists, but never creates a library.
 */
export function exportPacks(installation: Installation, paths: string[], options: ExportOptions): Promise<void> {
  const writeAllPacks = (library?: Library): Promise<void> => writePacks(installation, paths, options, library)
  return runWithOptionalLibrary(installation, options, writeAllPacks)
}

async function writePacks(
  installation: Installation,
  paths: string[],
  options: ExportOptions,
  library?: Library,
): Promise<void> {
  const { out, state } = options
  const inputs = await listInputFiles(paths)
  const isSingleFile = paths.length === 1 && inputs.at(0)?.relativePath === null
  const conversions = isSingleFile ? [{ path: inputs[0].path, output: out }] : assignOutputPaths(inputs, out)
  // Each worker that takes part in a pack must load its game, so a pack gets several only if there are few packs.
  const maxConcurrency = Math.ceil(WORKER_COUNT / conversions.length)

  const packCount = await processFiles(installation, conversions, async ({ path, output }, runJob, reportProgress) => {
    assertPackPathAvailable(join(output, 'manifest.json'), options)
    const bytes = readInputFile(path)
    const { info } = readGame(bytes)
    const fileHash = computeMapFileHash(info, () => bytes)
    const annotations = toAnnotatedRoutes(library?.notes.listOwnNotes(computeFileId(bytes), info.map.hash) ?? [])
    const game = { path, state, mapBytes: await loadMapFileIfNeeded(installation, path, options) }
    const plan = await runJob('planPackOfFile', { game, input: options, fileHash, annotations })
    const concurrency = Math.max(1, Math.min(maxConcurrency, plan.uncachedTaskCount))
    const fileCount = await writePackDirectory(output, options, async (addFiles) => {
      const parts = await runPackTasks({ game, plan, concurrency, runJob, reportProgress, addFiles })
      addFiles(await runJob('finishPackOfFile', { game, plan, parts }))
    })
    for (const warning of plan.warnings) printWarning(`${path}: ${warning}`)
    if (options.json) printJson({ file: path, output, files: fileCount })
  })
  if (!options.json && packCount > 0) printLines(`Wrote ${formatCount(packCount, 'pack')} to ${out}`)
}

interface PackRun {
  readonly game: GamePaths
  readonly plan: PackPlan
  readonly concurrency: number
  readonly runJob: RunJob
  reportProgress(progress: Progress): void
  addFiles(files: Pack): void
}

const isFrameTask = ({ task }: PackPlan['tasks'][number]): boolean => task.kind === 'frame'

/** Runs the plan's tasks, and writes the files of each as it finishes, so that memory does not grow with the pack. */
async function runPackTasks(run: PackRun): Promise<PackPart<ManifestEntry>[]> {
  const { game, plan, concurrency, runJob, reportProgress, addFiles } = run
  const parts: PackPart<ManifestEntry>[] = []
  // A frame's task starts with the reconstruction, which makes it the longest.
  const pendingTasks = [...plan.tasks.entries()].sort(([, a], [, b]) => +isFrameTask(b) - +isFrameTask(a))
  let done = 0
  async function runPendingTasks(runnerIndex: number): Promise<void> {
    // Route tasks come first and wall tasks last. Taking from both ends spares most workers compiling the code of both.
    const takeTask = () => (runnerIndex === 0 ? pendingTasks.shift() : pendingTasks.pop())
    try {
      for (let next; (next = takeTask()); done++) {
        const [index, { task, label }] = next
        reportProgress({ label, done, total: plan.tasks.length })
        const part = await runJob('runPackTaskOfFile', { game, task })
        addFiles(part.files)
        parts[index] = { ...part, files: part.files.map(({ content, ...entry }) => entry) }
      }
    } finally {
      pendingTasks.length = 0
    }
  }
  // After a failure, the running tasks must end before the caller deletes the staged files.
  const results = await Promise.allSettled(Array.from({ length: concurrency }, (_, index) => runPendingTasks(index)))
  for (const result of results) if (result.status === 'rejected') throw result.reason
  return parts
}
