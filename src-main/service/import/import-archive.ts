import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { ImportReport } from '../../../src-preload/contract/import-report.ts'
import type { ServiceContext } from '../service-context.ts'
import { importPaths, type ImportOptions } from './import-paths.ts'

/** Imports a zip archive that a window has uploaded. The paths in the report start with `name`. */
export async function importArchive(
  context: Pick<ServiceContext, 'library' | 'pool'>,
  { name, bytes }: { name: string; bytes: Uint8Array },
  options: ImportOptions,
): Promise<ImportReport> {
  const directory = await mkdtemp(join(tmpdir(), 'highground-'))
  const archivePath = join(directory, 'upload.zip')
  const restoreName = <Item extends { path: string }>(item: Item): Item => ({
    ...item,
    path: name + item.path.slice(archivePath.length),
  })
  try {
    await writeFile(archivePath, bytes)
    const report = await importPaths(context, [archivePath], options)
    return { ...report, failures: report.failures.map(restoreName), lessonFiles: report.lessonFiles.map(restoreName) }
  } finally {
    await rm(directory, { recursive: true, force: true })
  }
}
