import { extname } from 'node:path'
import type { Installation } from '../../installation.ts'
import type { CommonOptions } from './commands/options.ts'

/**
 * Returns the external map file for the replay at `path`. The library code is imported only for a game with external
 * maps or with `--map`.
 */
export async function loadMapFileIfNeeded(
  installation: Installation,
  path: string,
  options: CommonOptions,
): Promise<Uint8Array | undefined> {
  const { GAME_ADAPTERS, listFileExtensions } = await import('../../analysis/games/registry.ts')
  const extensions = listFileExtensions(
    ['replay'],
    GAME_ADAPTERS.filter(({ externalMaps }) => externalMaps),
  )
  if (options.map === undefined && !extensions.includes(extname(path).slice(1).toLowerCase())) return undefined
  return (await import('./find-map-file.ts')).findMapFile(installation, path, options)
}
