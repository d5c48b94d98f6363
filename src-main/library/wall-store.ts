import { isDeepStrictEqual } from 'node:util'
import type { Database } from 'better-sqlite3'
import type { Tile } from '../analysis/grid/coordinates.ts'
import { createReplayNotFoundError } from './library-error.ts'
import { parseStoredJson } from './stored-json.ts'

/** Unit types are stored by name, because their numeric ids may differ between releases. */
export interface SavedWall {
  readonly id: number
  readonly name: string
  readonly start: Tile
  readonly against: string
  /** In build order. */
  readonly buildings: readonly { readonly type: string; readonly tile: Tile }[]
}

/** Stores the user's saved walls. They are keyed by map hash, and persist when the map's replays are removed. */
export class WallStore {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** Returns the walls saved for the map of `replayId`, oldest first. */
  listWalls(replayId: string): SavedWall[] {
    return this.#db
      .prepare<[string], { id: number; name: string; body: string }>(
        'SELECT id, name, body FROM walls WHERE map_hash = (SELECT map_hash FROM replays WHERE id = ?) ORDER BY id',
      )
      .all(replayId)
      .map(({ id, name, body }) => ({ ...(parseStoredJson(body) as SavedWall), id, name }))
  }

  /** Saves a wall unless an identical one exists. If `requestedName` is in use, a numeric suffix is appended. */
  add(replayId: string, { name: requestedName, ...body }: Omit<SavedWall, 'id'>): void {
    const existingWalls = this.listWalls(replayId)
    if (existingWalls.some(({ id, name, ...existingBody }) => isDeepStrictEqual(existingBody, body))) return
    let name = requestedName
    for (let suffix = 2; existingWalls.some((wall) => wall.name === name); suffix++)
      name = `${requestedName} (${suffix})`
    const { changes } = this.#db
      .prepare('INSERT INTO walls SELECT NULL, map_hash, ?, ? FROM replays WHERE id = ?')
      .run(name, JSON.stringify(body), replayId)
    if (changes === 0) throw createReplayNotFoundError()
  }

  rename(id: number, name: string): void {
    this.#db.prepare('UPDATE walls SET name = ? WHERE id = ?').run(name, id)
  }

  remove(id: number): void {
    this.#db.prepare('DELETE FROM walls WHERE id = ?').run(id)
  }
}
