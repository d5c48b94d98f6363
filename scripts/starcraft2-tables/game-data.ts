// Reads the game's data files at each patch from the history of a git repository such as SC2Mapster/SC2GameData.
import { execFileSync } from 'node:child_process'

/** The data files of one commit. */
export interface GameDataRevision {
  readonly build: number
  /** Returns the text of the file at `path`, ignoring letter case, or an empty string if there is none. */
  readText(path: string): string
}

const BALANCE_DATA_PATH = ':(icase)mods/voidmulti.sc2mod/base.sc2data/GameData'
const BUILD_ID_PATH = 'mods/core.sc2mod/base.sc2data/BuildId.txt'
const DATA_ROOT_PATTERN = /^(mods|campaigns)\/(core|liberty|swarm|void)(multi)?\.sc2/i

/** `logLine` is a commit's hash and subject. The subject names the build where the build id was not updated. */
function openRevision(repository: string, logLine: string): GameDataRevision {
  const [commit] = logLine.split(' ')
  const listPaths = (...args: string[]): string[] => runGit(repository, 'ls-tree', '--name-only', ...args).split('\n')
  const layers = listPaths(commit, 'mods/', 'campaigns/').filter((path) => DATA_ROOT_PATTERN.test(path))
  const paths = listPaths('-r', commit, ...layers)
  const pathsByLowerCase = new Map(paths.map((path) => [path.toLowerCase(), path]))
  const readText = (path: string): string => {
    const exactPath = pathsByLowerCase.get(path.toLowerCase())
    return exactPath ? runGit(repository, 'show', `${commit}:${exactPath}`) : ''
  }
  const build = /\.(\d{5,})\b/.exec(logLine)?.[1] ?? readText(BUILD_ID_PATH).replace(/\D/g, '')
  return { build: Number(build), readText }
}

const runGit = (repository: string, ...args: string[]): string =>
  execFileSync('git', ['-C', repository, ...args], { encoding: 'utf8', maxBuffer: Infinity })

/**
 * Lists the revisions that change the multiplayer data, newest first. Of several commits with one build id, only the
 * first is used: some later ones did not update the id.
 */
export function listRevisions(repositories: readonly string[]): GameDataRevision[] {
  const revisions = repositories.flatMap((repository) =>
    runGit(repository, 'log', '--reverse', '--invert-grep', '--grep=PTR', '--format=%H %s', '--', BALANCE_DATA_PATH)
      .trim()
      .split('\n')
      .map((logLine) => openRevision(repository, logLine)),
  )
  return [...Map.groupBy(revisions, ({ build }) => build).values()]
    .map(([revision]) => revision)
    .sort((a, b) => b.build - a.build)
}
