import type { Database } from 'better-sqlite3'
import { createInputError } from '../analysis/input-error.ts'
import { normalizePlayerName } from '../analysis/model/account.ts'
import type { Player, ReplayInfo } from '../analysis/model/replay-info.ts'
import type { ExpandedFilter } from './players/merged-names.ts'
import { createPlayerGameIndexer } from './players/player-game-index.ts'
import { normalizeSearchText } from './search-text.ts'
import { computeEventMask, hasEventConditions } from './summaries/event-search.ts'

/** Also strips the separators between building names: spaces, commas, dashes or arrows. */
const normalizeOpener = (text: string): string => normalizeSearchText(text).replace(/[^\p{L}\d]/gu, '')

const formatMatchup = (sides: readonly string[]): string =>
  sides
    .map((side) => [...side.toUpperCase()].sort().join(''))
    .sort()
    .join('v')

/** Returns the canonical matchup, such as `PvZ` or `PTvZZ`, which does not depend on the order of teams or players. */
function getMatchup({ players }: ReplayInfo): string {
  const teams = Map.groupBy(
    players.filter((player) => !player.observer),
    (player) => player.team,
  )
  return formatMatchup([...teams.values()].map((team) => team.map((player) => player.race[0]).join('')))
}

const formatResultLine = (result: 'won' | 'lost', name: string): string =>
  `${result[0]}\t${normalizePlayerName(name)}\n`

/**
 * Encodes a player for the `players` column: one line for race and name, one for the opener, and one for the result if
 * it is known.
 */
function formatPlayerLines({ race, name, opener, team }: Player, winnerTeam: number | null): string {
  const result = winnerTeam === null ? '' : formatResultLine(team === winnerTeam ? 'won' : 'lost', name)
  return `${race[0]}\t${normalizePlayerName(name)}\n>${normalizeOpener(opener.buildings)}\n${result}`
}

export interface IndexedReplay {
  readonly id: string
  readonly fileName: string
  readonly importedAt: number
  readonly info: ReplayInfo
  readonly seconds: number
  readonly tags: readonly string[]
  readonly winnerTeam: number | null
}

/**
 * Selects, as a JSON array, the ids of replays with `:word` in their notes, their map's notes or their lesson steps.
 */
const NOTE_SEARCH_SQL = `SELECT json_group_array(id) FROM (
  SELECT replay_id AS id FROM notes WHERE replay_id NOT NULL AND instr(words, :word)
  UNION SELECT replay_id FROM lesson_steps WHERE instr(words, :word)
  UNION SELECT id FROM replays WHERE map_hash IN (
    SELECT map_hash FROM notes WHERE map_hash NOT NULL AND instr(words, :word)))`

type SqlCondition = [sql: string, ...values: (string | number | Uint8Array | undefined)[]]

/** Each word binds up to two of the 32,766 variables that SQLite allows in a statement. */
const MAX_SEARCH_WORDS = 5000

export function splitSearchWords(text: string): string[] {
  const words = [...new Set(normalizeSearchText(text).split(/\s+/))]
  if (words.length > MAX_SEARCH_WORDS) throw createInputError('library.tooManyWords', { limit: MAX_SEARCH_WORDS })
  return words
}

/** Joins `terms` as a balanced tree, because SQLite limits an expression to a depth of 1,000. */
function joinTerms(terms: readonly string[], operator: 'AND' | 'OR'): string {
  if (terms.length <= 1) return terms[0] ?? (operator === 'AND' ? 'TRUE' : 'FALSE')
  const middle = terms.length >> 1
  return `(${joinTerms(terms.slice(0, middle), operator)} ${operator} ${joinTerms(terms.slice(middle), operator)})`
}

function buildWordCondition(db: Database, word: string): SqlCondition {
  const matchingIdsJson = word ? (db.prepare(NOTE_SEARCH_SQL).pluck().get({ word }) as string) : '[]'
  if (matchingIdsJson === '[]') return ['instr(words, ?)', word]
  return ['(instr(words, ?) OR replay_id IN (SELECT value FROM json_each(?)))', word, matchingIdsJson]
}

/** Holds if the `players` column contains any of `texts`. Inactive without any. */
const buildPlayersCondition = (texts: readonly string[]): SqlCondition => [
  joinTerms(
    texts.map(() => 'instr(players, ?)'),
    'OR',
  ),
  ...texts,
]

const buildEventCondition = (db: Database, filter: ExpandedFilter): SqlCondition => [
  `substr(?, summary_id + 1, 1) = x'01'`,
  computeEventMask(db, filter),
]

function buildWhereClause(db: Database, filter: ExpandedFilter): { sql: string; values: unknown[] } {
  const { text = '', playerNames, race, matchup, outcome, namesakeGameIds } = filter
  const opener = normalizeOpener(filter.opener ?? '')
  const racePrefix = race ? `\n${race[0]}\t` : '\t'
  const playerLines = playerNames.map((name) => `${racePrefix}${normalizePlayerName(name)}\n`)
  const hasPlayer = playerLines.length > 0
  const conditions: SqlCondition[] = [
    ...(hasEventConditions(filter) ? [buildEventCondition(db, filter)] : []),
    ['kind = ?', filter.kind],
    ['played_at >= ?', filter.playedFrom],
    ['played_at <= ?', filter.playedUntil],
    ['seconds >= ?', filter.minSeconds],
    ['seconds <= ?', filter.maxSeconds],
    ['matchup = ?', matchup && formatMatchup(matchup.replace(/[\s.]/g, '').split(/vs?/i))],
    ['map_name = ?', filter.map],
    buildPlayersCondition(hasPlayer ? playerLines : race ? [racePrefix] : []),
    buildPlayersCondition(opener ? (hasPlayer ? playerLines : ['\n']).map((line) => `${line}>${opener}`) : []),
    ['replay_id IN (SELECT replay_id FROM tags WHERE tag = ?)', filter.tag],
    buildPlayersCondition(outcome?.players.map((name) => `\n${formatResultLine(outcome.result, name)}`) ?? []),
    [
      'replay_id NOT IN (SELECT value FROM json_each(?))',
      namesakeGameIds.length > 0 ? JSON.stringify(namesakeGameIds) : undefined,
    ],
    ...splitSearchWords(text).map((word) => buildWordCondition(db, word)),
  ]
  const activeConditions = conditions.filter(([, value]) => value !== undefined && value !== '')
  return {
    sql: joinTerms(
      activeConditions.map(([sql]) => sql),
      'AND',
    ),
    values: activeConditions.flatMap(([, ...values]) => values),
  }
}

/** The search index: the `listing` and `player_games` tables, which can be rebuilt from the others. */
export class SearchIndex {
  readonly #db: Database
  #indexPlayerGames?: ReturnType<typeof createPlayerGameIndexer>

  constructor(db: Database) {
    this.#db = db
  }

  put({ id, fileName, importedAt, info, seconds, tags, winnerTeam }: IndexedReplay): void {
    const matchup = getMatchup(info)
    const players = info.players.filter((player) => !player.observer)
    const playerNames = info.players.map((player) => player.name)
    const reversedMatchup = matchup.split('v').reverse().join('v')
    const playedAt = Math.round(Math.min(info.playedAt ?? importedAt, importedAt))
    this.#indexPlayerGames ??= createPlayerGameIndexer(this.#db)
    this.#indexPlayerGames({ id, playedAt, info, seconds, winnerTeam })
    this.#db
      .prepare(
        `INSERT OR REPLACE INTO listing SELECT ?, ?, ?, ?, ?, ?, ?, ?, max(id), max(version) FROM summaries WHERE replay_id = ?`,
      )
      .run(
        playedAt,
        id,
        info.kind,
        Math.floor(seconds),
        matchup,
        info.map.name,
        `\n${players.map((player) => formatPlayerLines(player, winnerTeam ?? info.winner.team)).join('')}`,
        normalizeSearchText([...playerNames, info.map.name, matchup, reversedMatchup, fileName, ...tags].join('\n')),
        id,
      )
  }

  /** Returns the ids of one page of entries that match `filter`, newest first, and the total number of matches. */
  findPage(filter: ExpandedFilter, offset: number, limit: number): { total: number; ids: string[] } {
    const { sql, values } = buildWhereClause(this.#db, filter)
    const countMatches = (extraCondition = 'TRUE', ...extraValues: unknown[]): number =>
      this.#db
        .prepare(`SELECT count(*) FROM listing WHERE ${extraCondition} AND ${sql}`)
        .pluck()
        .get(...extraValues, ...values) as number
    const page = this.#db
      .prepare<unknown[], [playedAt: number, id: string]>(
        `SELECT played_at, replay_id FROM listing WHERE ${sql} ORDER BY played_at DESC, replay_id LIMIT ? OFFSET ?`,
      )
      .raw()
      .all(...values, limit, offset)
    const ids = page.map(([, id]) => id)
    if (page.length === 0) return { total: offset === 0 ? 0 : countMatches(), ids }
    if (page.length < limit) return { total: offset + page.length, ids }
    // Counts only the rows after the page's last key, so that no row is scanned twice.
    const [lastPlayedAt, lastId] = page[limit - 1]
    return {
      total:
        offset +
        limit +
        countMatches('played_at <= ? AND (played_at < ? OR replay_id > ?)', lastPlayedAt, lastPlayedAt, lastId),
      ids,
    }
  }

  listMapNames(): string[] {
    return this.#db.prepare('SELECT DISTINCT map_name FROM listing ORDER BY map_name').pluck().all() as string[]
  }
}
