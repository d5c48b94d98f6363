import { globSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { GAME_ADAPTERS } from '../analysis/games/registry.ts'

/** Returns the default replay directories of the games in `adapters` that exist on this machine. */
export function findReplayDirectories(
  documentsDirectory = join(homedir(), 'Documents'),
  adapters = GAME_ADAPTERS,
): string[] {
  const { OneDrive: oneDrive, 'ProgramFiles(x86)': programFiles } = process.env
  const parents = [
    documentsDirectory,
    oneDrive && join(oneDrive, 'Documents'),
    programFiles,
    join(homedir(), 'Library/Application Support/Blizzard'),
  ]
  const patterns = adapters
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(({ replayDirectoryPattern }) => replayDirectoryPattern)
  const listMatches = (cwd: string): string[] =>
    patterns.flatMap((pattern) => globSync(pattern, { cwd }).sort()).map((path) => join(cwd, path))
  const directories = parents.flatMap((parent) => (parent ? listMatches(parent) : []))
  return [...new Set(directories)]
}
