// Search by what happened. Each player of a summary has terms such as `strategy:12 Hatch`, which are stored in an
// inverted index. A game matches if one player has a term of every clause.
import type { Database } from 'better-sqlite3'
import { GAME_ADAPTERS } from '../../analysis/games/registry.ts'
import type { Frame, Pixel } from '../../analysis/grid/coordinates.ts'
import { catchInputError } from '../../analysis/input-error.ts'
import { normalizePlayerName } from '../../analysis/model/account.ts'
import { areEnemies, type ReplayInfo } from '../../analysis/model/replay-info.ts'
import { findUnitType, getBaseLabel } from '../../analysis/model/unit-types.ts'
import type { GameSummary, NamedStart, PlayerSummary } from '../../analysis/profile/game-summary.ts'
import type { EventHit, LibraryFilter } from '../library-entry.ts'
import type { ExpandedFilter } from '../players/merged-names.ts'
import { normalizeSearchText } from '../search-text.ts'

export type TermField = 'strategy' | 'opponentStrategy' | 'finding' | 'unit' | 'player' | 'race'

interface Occurrence {
  readonly term: string
  readonly frame: Frame
  readonly seconds: number
  readonly position: Pixel | null
}

/** Holds for a player who has any of `terms` before `maxSeconds`. */
interface Clause {
  readonly terms: readonly string[]
  readonly maxSeconds: number
}

/** Both games have at most 16 players, so that a game's matching players fit a 16-bit mask. */
const MAX_PLAYERS = 16

/** Lists the terms of one player. Of equal terms, the one that a search result opens at is first. */
export function listOccurrences(info: ReplayInfo, summary: GameSummary, own: PlayerSummary): Occurrence[] {
  const findPlayer = ({ slot }: PlayerSummary) => info.players.find((player) => player.slot === slot)
  const player = findPlayer(own)
  if (!player) return []
  const enemies = summary.players.filter((other) => areEnemies(player, findPlayer(other) ?? player))
  const createOccurrence = (
    field: TermField,
    [name, frame]: NamedStart,
    position: Pixel | null = null,
  ): Occurrence => ({
    term: `${field}:${name}`,
    frame,
    seconds: Math.floor(frame / summary.framesPerSecond),
    position,
  })
  return [
    createOccurrence('player', [normalizePlayerName(player.name), 0]),
    createOccurrence('race', [player.race, 0]),
    ...own.strategies.map((start) => createOccurrence('strategy', start)),
    ...enemies.flatMap(({ strategies }) => strategies.map((start) => createOccurrence('opponentStrategy', start))),
    ...own.findings.map(({ kind, frame, position }) => createOccurrence('finding', [kind, frame], position)),
    ...own.firstStarts.map((start) => createOccurrence('unit', start)),
  ]
}

/** Returns `name`, which may be a research, and the label that each game has for it, as `Siege Tank` for `tank`. */
export function listUnitLabels(name: string): string[] {
  const labels = GAME_ADAPTERS.flatMap(
    (adapter) => catchInputError(() => getBaseLabel(findUnitType(adapter.getRules({ game: adapter.id }), name))) ?? [],
  )
  return [...new Set([name, ...labels])]
}

/** Returns the clauses of `filter`, the most specific moment first. Empty if it asks for no player's event. */
function listClauses(filter: ExpandedFilter): Clause[] {
  const createClause = (field: TermField, values: readonly (string | undefined)[], maxSeconds = Infinity): Clause[] => {
    const terms = values.flatMap((value) => (value?.trim() ? `${field}:${value.trim()}` : []))
    return terms.length > 0 ? [{ terms, maxSeconds }] : []
  }
  const eventClauses = [
    ...createClause('finding', [filter.finding]),
    ...createClause('unit', filter.unit ? listUnitLabels(filter.unit) : [], filter.unitBeforeSeconds),
    ...createClause('strategy', [filter.strategy]),
    ...createClause('opponentStrategy', [filter.opponentStrategy]),
  ]
  if (eventClauses.length === 0) return []
  const names = filter.playerNames.length > 0 ? filter.playerNames : (filter.outcome?.players ?? [])
  return [
    ...eventClauses,
    ...createClause('player', names.map(normalizePlayerName)),
    ...createClause('race', [filter.race]),
  ]
}

const getChatQuery = ({ chat = '' }: LibraryFilter): string => normalizeSearchText(chat.trim())

export const hasEventConditions = (filter: LibraryFilter): boolean =>
  getChatQuery(filter) !== '' || listClauses({ ...filter, playerNames: [], namesakeGameIds: [] }).length > 0

/** Returns one byte for each summary id, which is 1 if that game has the events of `filter`. */
export function computeEventMask(db: Database, filter: ExpandedFilter): Uint8Array {
  const selectIntegers = (sql: string, ...values: unknown[]): number[] =>
    JSON.parse(
      db
        .prepare(sql)
        .pluck()
        .get(...values) as string,
    ) as number[]
  const size = db.prepare('SELECT coalesce(max(id), 0) + 1 FROM summaries').pluck().get() as number
  let playerMasks = new Uint16Array(size).fill(0xffff)
  for (const { terms, maxSeconds } of listClauses(filter)) {
    const matchingMasks = new Uint16Array(size)
    const postings = selectIntegers(
      `SELECT json_group_array(summary_id * ${MAX_PLAYERS} + player_index) FROM summary_terms
       WHERE term IN (${terms.map(() => '?').join()}) AND seconds < ?`,
      ...terms,
      maxSeconds,
    )
    for (const posting of postings) {
      const id = Math.floor(posting / MAX_PLAYERS)
      matchingMasks[id] |= playerMasks[id] & (1 << (posting % MAX_PLAYERS))
    }
    playerMasks = matchingMasks
  }
  const chatQuery = getChatQuery(filter)
  const ids = chatQuery
    ? selectIntegers('SELECT json_group_array(summary_id) FROM summary_chat WHERE instr(words, ?)', chatQuery)
    : playerMasks.keys()
  const mask = new Uint8Array(size)
  for (const id of ids) if (playerMasks[id]) mask[id] = 1
  return mask
}

/** Returns a function that finds the moment at which a game matches `filter`. */
export function createEventHitFinder(
  filter: ExpandedFilter,
): (info: ReplayInfo, summary: GameSummary) => EventHit | null {
  const clauses = listClauses(filter).map(({ terms, maxSeconds }) => ({
    terms: terms.map((term) => term.toLowerCase()),
    maxSeconds,
  }))
  const chatQuery = getChatQuery(filter)
  return (info, summary) => {
    const line = chatQuery && summary.chat.find(({ text }) => normalizeSearchText(text).includes(chatQuery))
    if (line) {
      const seconds = Math.floor(line.frame / summary.framesPerSecond)
      return { slot: null, frame: line.frame, seconds, position: null, field: 'chat', text: line.text }
    }
    for (const player of clauses.length > 0 ? summary.players : []) {
      const occurrences = listOccurrences(info, summary, player)
      const matches = clauses.map(({ terms, maxSeconds }) =>
        occurrences.find(({ term, seconds }) => terms.includes(term.toLowerCase()) && seconds < maxSeconds),
      )
      if (!matches.every((match) => match !== undefined)) continue
      const { term, ...moment } = matches[0]
      const [field] = term.split(':', 1) as [EventHit['field']]
      return { ...moment, slot: player.slot, field, text: term.slice(field.length + 1) }
    }
    return null
  }
}
