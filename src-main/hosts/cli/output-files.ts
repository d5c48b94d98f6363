import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { onExit } from 'signal-exit'
import { InputError } from '../../analysis/input-error.ts'
import { isExistingPath, StagedFiles } from '../../service/write-files-atomically.ts'
import type { CommonOptions } from './commands/options.ts'
import { printWarning } from './terminal.ts'

/** The leading bytes of each kind of output file. */
const FILE_SIGNATURES = {
  picture: '\x89PNG',
  'Highground page': '<!doctype html>\n<!-- Highground -->',
  'NumPy array': '\x93NUMPY',
  'economy file': '{"format":"highground-economy"',
  'economy table': '\xef\xbb\xbfframe,clock,slot,name',
  'estimated state file': '{"source":"estimated"',
}

type OutputKind = keyof typeof FILE_SIGNATURES

/** Throws if `path` exists and is not a file of the same `kind`, unless `--force` is given. */
export async function assertReplaceable(path: string, kind: OutputKind, { force }: CommonOptions): Promise<void> {
  if (force || !isExistingPath(path)) return
  const signature = FILE_SIGNATURES[kind]
  const leadingBytes = await buffer(createReadStream(path, { end: signature.length - 1 })).catch(() => null)
  if (leadingBytes && signature.startsWith(leadingBytes.toString('latin1'))) return
  throw new InputError(`${path} is already there, and is no ${kind}. Add --force to replace it.`)
}

/**
 * Runs `writeFiles`, which must commit what it stages. Temporary files are deleted if it fails, or if a signal ends the
 * process.
 */
export async function runWithStagedFiles<Result>(
  writeFiles: (stagedFiles: StagedFiles) => Result | Promise<Result>,
): Promise<Result> {
  const stagedFiles = new StagedFiles()
  const removeExitHandler = onExit(() => stagedFiles.discard())
  try {
    return await writeFiles(stagedFiles)
  } finally {
    stagedFiles.discard()
    removeExitHandler()
  }
}

export async function saveOutputFile(
  path: string,
  kind: OutputKind,
  content: Uint8Array,
  options: CommonOptions,
): Promise<void> {
  await assertReplaceable(path, kind, options)
  await runWithStagedFiles((stagedFiles) => {
    stagedFiles.addFile({ path, content })
    stagedFiles.commit()
  })
  printWarning(`Wrote ${path}`)
}
