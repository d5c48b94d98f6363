// Splits the 1v1 games that have ground truth by player, so that no player name occurs in two partitions.
import { readFileSync } from 'node:fs'
import { constants, gunzipSync } from 'node:zlib'
import { findRoot } from '../../src-main/analysis/grid/union-find.ts'
import { getSharedPath, listSharedFiles } from '../../tests/support/shared-data.ts'

export const FOLD_COUNT = 4
/** The partition of the held-out games. The partitions below it are the cross-validation folds. */
const TEST_PARTITION = FOLD_COUNT
/** Enough compressed bytes of a state file to hold its header line. */
const HEADER_BYTE_COUNT = 2048

/** The directories of each collection, relative to the shared data, and the fraction of its games that is held out. */
const COLLECTIONS = {
  ladder: { replays: 'replays', truth: 'truth-1v1', economy: 'economy-1v1', testFraction: 0.2 },
  older: { replays: 'older-1v1/replays', truth: 'older-1v1/truth', economy: 'older-1v1/economy', testFraction: 0.3 },
  other: { replays: 'replays', truth: 'truth-other', economy: null, testFraction: 1 },
} as const
type Collection = keyof typeof COLLECTIONS

export interface GameEntry {
  readonly id: string
  readonly collection: Collection
  /** Paths for `readSharedFile`. `economyPath` is null for a game without an economy file. */
  readonly replayPath: string
  readonly truthPath: string
  readonly economyPath: string | null
  /** In lower case. */
  readonly playerNames: readonly string[]
  /** The cross-validation fold, from 0 to `FOLD_COUNT - 1`, or null for a game that must never be fitted. */
  readonly fold: number | null
}

function readPlayerNames(truthPath: string): string[] {
  const prefix = readFileSync(getSharedPath(truthPath)).subarray(0, HEADER_BYTE_COUNT)
  const [header] = gunzipSync(prefix, { finishFlush: constants.Z_SYNC_FLUSH }).toString().split('\n')
  const players: { name: string; observer?: boolean }[] = JSON.parse(header).players
  return players.filter(({ observer }) => !observer).map(({ name }) => name.toLowerCase())
}

function listCollection(collection: Collection): Omit<GameEntry, 'fold'>[] {
  const { replays, truth, economy } = COLLECTIONS[collection]
  const economyFiles = economy ? listSharedFiles(`broodwar/${economy}`) : []
  return listSharedFiles(`broodwar/${truth}`).map((file) => {
    const [id] = file.split('.')
    const economyFile = economyFiles.find((name) => name.startsWith(id))
    return {
      id,
      collection,
      replayPath: `broodwar/${replays}/${id}.rep`,
      truthPath: `broodwar/${truth}/${file}`,
      economyPath: economyFile ? `broodwar/${economy}/${economyFile}` : null,
      playerNames: readPlayerNames(`broodwar/${truth}/${file}`),
    }
  })
}

/** Returns the connected components of `games`, largest first. Two games are connected if they share a player name. */
function groupBySharedPlayers<Game extends Pick<GameEntry, 'playerNames'>>(games: readonly Game[]): Game[][] {
  const parents = [...games.keys()]
  const firstGameByName = new Map<string, number>()
  for (const [index, { playerNames }] of games.entries())
    for (const name of playerNames)
      parents[findRoot(parents, index)] = findRoot(parents, firstGameByName.getOrInsert(name, index))
  return [...Map.groupBy(games, (_, index) => findRoot(parents, index)).values()].sort((a, b) => b.length - a.length)
}

/** Assigns each component to the partition that is furthest below its target size. */
function partitionGames(games: readonly Omit<GameEntry, 'fold'>[]): GameEntry[] {
  const gameCountsByCollection = new Map<Collection, number[]>()
  return groupBySharedPlayers(games).flatMap((component) => {
    const { collection } = component[0]
    const { testFraction } = COLLECTIONS[collection]
    const gameCounts = gameCountsByCollection.getOrInsert(collection, new Array(FOLD_COUNT + 1).fill(0))
    const loads = gameCounts.map(
      (count, partition) => count / (partition === TEST_PARTITION ? testFraction : (1 - testFraction) / FOLD_COUNT),
    )
    const partition = loads.indexOf(Math.min(...loads))
    gameCounts[partition] += component.length
    return component.map((game) => ({ ...game, fold: partition === TEST_PARTITION ? null : partition }))
  })
}

let allGames: GameEntry[] | undefined

const SPLIT_PREDICATES = {
  /** Held out: never fitted or tuned on, and scored only for the published figures and the CI gate. */
  test: ({ collection, fold }) => fold === null && collection !== 'other',
  /** Every fold. The committed models are fitted on these. */
  fit: ({ fold }) => fold !== null,
  /** The last fold, for comparing changes after a fit on `train`. */
  check: ({ fold }) => fold === FOLD_COUNT - 1,
  train: ({ fold }) => fold !== null && fold !== FOLD_COUNT - 1,
  /** Bot, team and free-for-all games. Never fitted. */
  other: ({ collection }) => collection === 'other',
} satisfies Record<string, (game: GameEntry) => boolean>
export type SplitName = keyof typeof SPLIT_PREDICATES

/** Returns the games of `splitName`, sorted by id. Throws if there is no such split. */
export function listGames(splitName: SplitName): GameEntry[] {
  if (!Object.hasOwn(SPLIT_PREDICATES, splitName))
    throw new Error(`unknown set "${splitName}": expected one of ${Object.keys(SPLIT_PREDICATES).join(', ')}`)
  allGames ??= [
    ...partitionGames([...listCollection('ladder'), ...listCollection('older')]),
    ...listCollection('other').map((game) => ({ ...game, fold: null })),
  ].sort((a, b) => (a.id < b.id ? -1 : 1))
  return allGames.filter(SPLIT_PREDICATES[splitName])
}

/** Like `listGames`, but throws if `splitName` is held out. Every fitting script gets its games from here. */
export function listGamesForFitting(splitName: SplitName): GameEntry[] {
  const games = listGames(splitName)
  if (splitName === 'test' || splitName === 'other')
    throw new Error(`cannot fit on set "${splitName}", which is held out: use "fit" or "train"`)
  return games
}
