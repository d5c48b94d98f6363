import { join } from 'node:path'
import { getGameAdapter } from '../analysis/games/registry.ts'
import { createInputError } from '../analysis/input-error.ts'
import type { ServiceContext } from './service-context.ts'
import { findReplayDirectories } from './replay-directories.ts'
import { writeFilesAtomically } from './write-files-atomically.ts'

/** Copies replay `id` into its game's replay directory, and returns the path of the copy. */
export function stageReplay({ host, library }: Pick<ServiceContext, 'host' | 'library'>, id: string): string {
  const { info, fileName } = library.replays.getEntry(id)
  const adapter = getGameAdapter(info)
  const [replayDirectory] = findReplayDirectories(host.documentsDirectory, [adapter])
  if (!replayDirectory) throw createInputError('service.noReplayDirectory')

  // Old versions of the game list only short ASCII names. The id prefix avoids collisions with other replays.
  const sanitizedName = fileName
    .replace(/\.[^.]*$/, '')
    .replace(/[^A-Za-z0-9]+/g, '-')
    .slice(0, 18)
  const path = join(replayDirectory, 'Highground', `${sanitizedName}-${id.slice(0, 8)}.${adapter.extensions.replay[0]}`)
  writeFilesAtomically([{ path, content: library.replays.getBytes(id) }])
  return path
}
