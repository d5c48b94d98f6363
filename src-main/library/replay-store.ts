import type { Database } from 'better-sqlite3'
import { computeSha256 } from '../analysis/digests.ts'
import type { ReplayInfo } from '../analysis/model/replay-info.ts'
import { createInputError } from '../analysis/input-error.ts'
import { computeFileId } from '../operations/files/hashes.ts'
import type { LibraryEntry, LibraryFilter, LibraryPage, SearchHit } from './library-entry.ts'
import { createReplayNotFoundError } from './library-error.ts'
import { DERIVED_TABLES } from './migrations.ts'
import { expandPlayerNames } from './players/merged-names.ts'
import { inheritMerges } from './players/player-store.ts'
import { findSearchHit } from './search-hit.ts'
import { SearchIndex } from './search-index.ts'
import { createEventHitFinder, hasEventConditions } from './summaries/event-search.ts'
import { invalidateSummaries, readSummary } from './summaries/summary-rows.ts'
import { parseStoredJson } from './stored-json.ts'

export interface NewReplay {
  readonly id: string
  readonly fileName: string
  readonly bytes: Uint8Array
  readonly info: ReplayInfo
  readonly seconds: number
}

interface EntryRow {
  id: string
  file_name: string
  imported_at: number
  played_at: number
  info: string
  winner_team: number | null
  seconds: number
  matchup: string
  tags: string
}

/** Stores replays and maps with a copy of each file's bytes, so that the original file may be moved or deleted. */
export class ReplayStore {
  readonly #db: Database
  readonly #searchIndex: SearchIndex
  readonly #readerVersion: string

  constructor(db: Database, readerVersion: string) {
    this.#db = db
    this.#searchIndex = new SearchIndex(db)
    this.#readerVersion = readerVersion
  }

  /** Inserts `replay`. Returns false if its id is already stored, after repairing the stored file if necessary. */
  add(replay: NewReplay): boolean {
    const { id, fileName, bytes, info } = replay
    const importedAt = Date.now()
    return this.#runInTransaction(() => {
      const { changes } = this.#db
        .prepare('INSERT INTO replays VALUES (?, ?, ?, ?, ?, NULL, ?) ON CONFLICT DO NOTHING')
        .run(id, fileName, importedAt, JSON.stringify(info), this.#readerVersion, info.map.hash)
      if (changes === 0 && !this.#isBetterFile(id, bytes)) return false
      this.#db.prepare('INSERT OR REPLACE INTO replay_files VALUES (?, ?)').run(id, bytes)
      invalidateSummaries(this.#db, id, info)
      if (changes === 0) return false
      this.#db.prepare('DELETE FROM removed_replays WHERE id = ?').run(id)
      // A recovery retains the tags of a lost replay.
      const tags = this.#db.prepare<[string], string>('SELECT tag FROM tags WHERE replay_id = ?').pluck().all(id)
      this.#searchIndex.put({ ...replay, importedAt, tags, winnerTeam: null })
      return true
    })
  }

  has(id: string): boolean {
    return this.#db.prepare('SELECT 1 FROM replays WHERE id = ?').get(id) !== undefined
  }

  /** Whether the entry has a stored file. A recovery retains an entry whose file is lost. */
  hasFile(id: string): boolean {
    return this.#db.prepare('SELECT 1 FROM replay_files WHERE replay_id = ?').get(id) !== undefined
  }

  /** Reads the stored file, and checks it against `id`. */
  hasIntactFile(id: string): boolean {
    return this.hasFile(id) && computeFileId(this.getBytes(id)) === id
  }

  /** Whether the stored file is intact, and is not a copy without chat. */
  hasOriginalFile(id: string): boolean {
    return this.hasFile(id) && computeSha256(this.getBytes(id)) === id
  }

  /** An original replaces a copy without chat, and either replaces a damaged file. */
  #isBetterFile(id: string, bytes: Uint8Array): boolean {
    if (computeSha256(bytes) === id) return !this.hasOriginalFile(id)
    return computeFileId(bytes) === id && !this.hasIntactFile(id)
  }

  /** Whether the user has removed the replay, and has not imported it since. */
  isRemoved(id: string): boolean {
    return this.#db.prepare('SELECT 1 FROM removed_replays WHERE id = ?').get(id) !== undefined
  }

  getEntry(id: string): LibraryEntry {
    const [entry] = this.#readEntries([id])
    if (!entry) throw createReplayNotFoundError()
    return entry
  }

  getBytes(id: string): Uint8Array {
    const bytes = this.#db.prepare('SELECT bytes FROM replay_files WHERE replay_id = ?').pluck().get(id)
    if (!bytes) throw createInputError('library.fileLost', { file: this.getEntry(id).fileName })
    return bytes as Uint8Array
  }

  /** Returns the ids of the map files of `game` with the given `width` and `height`. */
  findMapIdsBySize(game: string, { width, height }: ReplayInfo['map']): string[] {
    const select = this.#db.prepare(
      `SELECT id FROM listing CROSS JOIN replays ON id = replay_id
       WHERE kind = 'map' AND id IN (SELECT replay_id FROM replay_files) AND info ->> '$.game' = ? AND info ->> '$.map.width' = ? AND info ->> '$.map.height' = ?`,
    )
    return select.pluck().all(game, width, height) as string[]
  }

  search(libraryFilter: LibraryFilter, offset: number, limit: number): LibraryPage {
    // One transaction keeps the page and the total consistent while another process imports.
    return this.#db.transaction(() => {
      const filter = expandPlayerNames(this.#db, libraryFilter)
      const { total, ids } = this.#searchIndex.findPage(filter, offset, limit)
      const entries = this.#readEntries(ids)
      if (!hasEventConditions(filter)) return { total, entries }
      const findEventHit = createEventHitFinder(filter)
      const addEventHit = (entry: LibraryEntry): LibraryPage['entries'][number] => {
        const summary = readSummary(this.#db, entry.id)
        return { ...entry, eventHit: (summary && findEventHit(entry.info, summary)) ?? undefined }
      }
      return { total, entries: entries.map(addEventHit) }
    })()
  }

  findSearchHit(id: string, text: string): SearchHit | null {
    return findSearchHit(this.#db, id, text)
  }

  /** Lists the entries whose `info` was parsed by a different reader version, newest first. */
  listOutdatedIds(): string[] {
    const select = this.#db.prepare<{ version: string }, string>(
      `SELECT replay_id FROM listing WHERE replay_id IN (
         SELECT id FROM replays WHERE info_version < :version OR info_version > :version)
       ORDER BY played_at DESC, replay_id`,
    )
    return select.pluck().all({ version: this.#readerVersion })
  }

  /** Replaces the stored `info` if it was parsed by a different reader version. Null keeps it, for an unreadable file. */
  refreshInfo(id: string, info: ReplayInfo | null): void {
    const storedVersion = this.#db.prepare('SELECT info_version FROM replays WHERE id = ?').pluck().get(id)
    if (storedVersion === this.#readerVersion) return
    this.#runInTransaction(() => {
      if (info) this.#replaceInfo(id, info)
      this.#db.prepare('UPDATE replays SET info_version = ? WHERE id = ?').run(this.#readerVersion, id)
      this.#searchIndex.put(this.getEntry(id))
    })
  }

  #replaceInfo(id: string, info: ReplayInfo): void {
    inheritMerges(this.#db, this.getEntry(id).info, info)
    invalidateSummaries(this.#db, id, info)
    // If this reader version hashes the map differently, the map's notes, walls and other replays move to the new
    // hash.
    const oldHash = this.#db.prepare('SELECT map_hash FROM replays WHERE id = ?').pluck().get(id)
    for (const table of oldHash === info.map.hash ? [] : ['notes', 'walls', 'replays'])
      this.#db.prepare(`UPDATE ${table} SET map_hash = ? WHERE map_hash = ?`).run(info.map.hash, oldHash)
    this.#db.prepare('UPDATE replays SET info = ? WHERE id = ?').run(JSON.stringify(info), id)
  }

  /** Applies the change from `baseTags`, which defaults to the stored tags, to `editedTags`. */
  setTags(id: string, editedTags: readonly string[], baseTags?: readonly string[]): void {
    this.#runInTransaction(() => {
      const entry = this.getEntry(id)
      const [edited, base] = [new Set(editedTags), new Set(baseTags ?? entry.tags)]
      const tags = [...new Set(entry.tags).difference(base.difference(edited)).union(edited.difference(base))]
      this.#db.prepare('DELETE FROM tags WHERE replay_id = ?').run(id)
      for (const tag of tags) this.#db.prepare('INSERT INTO tags VALUES (?, ?)').run(id, tag)
      this.#searchIndex.put({ ...entry, tags })
    })
  }

  setWinner(id: string, team: number | null): void {
    this.#runInTransaction(() => {
      this.#db.prepare('UPDATE replays SET winner_team = ? WHERE id = ?').run(team, id)
      this.#searchIndex.put(this.getEntry(id))
    })
  }

  remove(id: string): void {
    this.#runInTransaction(() => {
      this.#db.prepare('INSERT OR IGNORE INTO removed_replays SELECT id FROM replays WHERE id = ?').run(id)
      this.#db.prepare('DELETE FROM replays WHERE id = ?').run(id)
    })
  }

  /** Deletes replay `id` and reassigns its user data (winner, tags, notes and lesson steps) to `replacementId`. */
  replace(id: string, replacementId: string): void {
    const selectForeignKeys = this.#db.prepare<[], { name: string; from: string }>(`
      SELECT name, "from" FROM sqlite_schema JOIN pragma_foreign_key_list(name) WHERE "table" = 'replays'`)
    this.#runInTransaction(() => {
      this.setWinner(replacementId, this.getEntry(replacementId).winnerTeam ?? this.getEntry(id).winnerTeam)
      for (const { name, from } of selectForeignKeys.all()) {
        if (DERIVED_TABLES.includes(name)) continue
        this.#db.prepare(`UPDATE OR IGNORE ${name} SET ${from} = ? WHERE ${from} = ?`).run(replacementId, id)
      }
      this.remove(id)
      this.#searchIndex.put(this.getEntry(replacementId))
    })
  }

  countEntries(): number {
    return this.#db.prepare('SELECT count(*) FROM replays').pluck().get() as number
  }

  listMapNames(): string[] {
    return this.#searchIndex.listMapNames()
  }

  listTags(): string[] {
    return this.#db.prepare('SELECT DISTINCT tag FROM tags ORDER BY tag').pluck().all() as string[]
  }

  #readEntries(ids: readonly string[]): LibraryEntry[] {
    const select = this.#db.prepare<[string], EntryRow>(`
      SELECT id, file_name, imported_at, played_at, info, winner_team, seconds, matchup,
        (SELECT json_group_array(tag) FROM tags WHERE tags.replay_id = id) AS tags
      FROM replays JOIN listing ON replay_id = id WHERE id = ?`)
    return ids
      .flatMap((id) => select.get(id) ?? [])
      .map((row) => ({
        id: row.id,
        fileName: row.file_name,
        importedAt: row.imported_at,
        listedAt: row.played_at,
        info: parseStoredJson(row.info) as ReplayInfo,
        seconds: row.seconds,
        matchup: row.matchup,
        tags: parseStoredJson(row.tags) as string[],
        winnerTeam: row.winner_team,
      }))
  }

  #runInTransaction<Result>(transaction: () => Result): Result {
    return this.#db.transaction(transaction).immediate()
  }
}
