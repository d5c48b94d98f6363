import { needsMapFile, readGame } from '../../analysis/games/registry.ts'
import type { Installation } from '../../installation.ts'
import { chooseMap } from '../../operations/files/map-files.ts'
import { readInputFile } from '../../operations/files/read-input-file.ts'
import type { Library } from '../../library/library.ts'
import { findMap, readMapFile } from '../../service/games/find-map.ts'
import type { CommonOptions } from './commands/options.ts'
import { readUserFile } from './input-files.ts'
import { runWithOptionalLibrary } from './open-library.ts'

/**
 * Returns the map file for a replay that does not embed its map: the `--map` file, or else one from the library or the
 * Battle.net cache.
 */
export async function findMapFile(
  installation: Installation,
  path: string,
  options: CommonOptions,
): Promise<Uint8Array | undefined> {
  if (options.map !== undefined) return readUserFile(options.map)
  const bytes = readInputFile(path)
  const { info } = readGame(bytes)
  if (!needsMapFile(info)) return undefined
  const searchLibrary = async (library?: Library): Promise<Uint8Array | undefined> => {
    const mapId = await findMap(library, info, (maps) => chooseMap({ bytes, maps }))
    return mapId === undefined ? undefined : readMapFile(library, mapId)
  }
  return runWithOptionalLibrary(installation, options, searchLibrary)
}
