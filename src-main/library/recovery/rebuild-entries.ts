import { basename } from 'node:path'
import type { Database } from 'better-sqlite3'
import { catchInputError } from '../../analysis/input-error.ts'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import { describeGame, getDurationSeconds } from '../../operations/files/describe-files.ts'
import { computeFileId } from '../../operations/files/hashes.ts'
import { toLibraryError } from '../library-error.ts'
import { SearchIndex } from '../search-index.ts'

interface ReplayRow {
  readonly id: string
  readonly fileName: string
  readonly importedAt: number
  readonly info: string
  readonly winnerTeam: number | null
  readonly tags: string
}

const SELECT_BYTES = 'SELECT bytes FROM replay_files WHERE replay_id = ?'

const readInfo = (bytes: Buffer): ReplayInfo | null => catchInputError(() => describeGame(bytes).info)

/**
 * Checks each stored file against its id, and recreates its row of `replays` if that is lost. A file that differs is
 * deleted unless it still parses. Returns the number of intact files.
 */
function verifyFiles(db: Database): number {
  const selectBytes = db.prepare<[string], Buffer>(SELECT_BYTES).pluck()
  const selectReplay = db.prepare('SELECT 1 FROM replays WHERE id = ?')
  const selectPath = db.prepare<[string], string>('SELECT path FROM seen_files WHERE replay_id = ?').pluck()
  const insertReplay = db.prepare(
    `INSERT OR IGNORE INTO replays (id, file_name, imported_at, info, info_version, map_hash) VALUES (?, ?, ?, ?, '', ?)`,
  )
  let intactCount = 0
  for (const id of db.prepare<[], string>('SELECT replay_id FROM replay_files').pluck().all()) {
    const bytes = selectBytes.get(id) as Buffer
    const isIntact = computeFileId(bytes) === id
    if (isIntact) intactCount++
    if (isIntact && selectReplay.get(id)) continue
    const info = readInfo(bytes)
    if (info)
      insertReplay.run(
        id,
        basename(selectPath.get(id) ?? info.map.name),
        Date.now(),
        JSON.stringify(info),
        info.map.hash,
      )
    else if (!isIntact) db.prepare('DELETE FROM replay_files WHERE replay_id = ?').run(id)
  }
  return intactCount
}

/** Indexes each game. A damaged `info` can still be valid JSON, so one that cannot be indexed is read from the file. */
function rebuildSearchIndex(db: Database): void {
  const searchIndex = new SearchIndex(db)
  const selectReplay = db.prepare<[string], ReplayRow>(`
    SELECT id, file_name AS fileName, imported_at AS importedAt, info, winner_team AS winnerTeam,
      (SELECT json_group_array(tag) FROM tags WHERE replay_id = id) AS tags
    FROM replays WHERE id = ?`)
  const indexGame = db.transaction((id: string) => {
    const row = selectReplay.get(id) as ReplayRow
    const info = JSON.parse(row.info) as ReplayInfo
    searchIndex.put({ ...row, info, seconds: getDurationSeconds(info), tags: JSON.parse(row.tags) as string[] })
  })
  for (const id of db.prepare<[], string>('SELECT id FROM replays').pluck().all()) {
    try {
      indexGame(id)
    } catch (error) {
      if (toLibraryError(error)) throw error
      const bytes = db.prepare<[string], Buffer>(SELECT_BYTES).pluck().get(id)
      const info = bytes && readInfo(bytes)
      if (info) {
        db.prepare('UPDATE replays SET info = ? WHERE id = ?').run(JSON.stringify(info), id)
        indexGame(id)
      } else db.prepare('DELETE FROM replays WHERE id = ?').run(id)
    }
  }
}

/** Gives the steps of each lost lesson a new one, titled `title`. */
function recreateLessons(db: Database, title: string): void {
  db.prepare(
    `INSERT INTO lessons (id, title, edited_at)
     SELECT DISTINCT lesson_id, ?, ? FROM lesson_steps WHERE lesson_id NOT IN (SELECT id FROM lessons)`,
  ).run(title, Date.now())
}

/**
 * Recreates the rows that follow from the recovered ones. The notes, tags and steps of a lost game stay, and return
 * with it when its file is imported. Returns the number of games whose file is intact.
 */
export function rebuildEntries(db: Database, lessonTitle: string): number {
  return db.transaction(() => {
    const intactCount = verifyFiles(db)
    rebuildSearchIndex(db)
    // The empty version matches no reader's, so each `info` is read again in the background.
    db.exec(`UPDATE replays SET info_version = ''`)
    recreateLessons(db, lessonTitle)
    return intactCount
  })()
}
