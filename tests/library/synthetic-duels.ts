import { onTestFinished } from 'vitest'
import { Library } from '../../src-main/library/library.ts'
import { createTemporaryDirectory } from '../support/service.ts'
import { createSyntheticReplay } from './synthetic-replays.ts'
import { createPlayerSummary, createSummary } from './synthetic-summaries.ts'

export const DAY_MS = 86_400_000
export const toKey = (name) => `name:${name.toLowerCase()}`

export function openLibrary(directory = createTemporaryDirectory(), version = 'test') {
  const library = new Library(directory, version)
  onTestFinished(() => library.close())
  return library
}

/** Adds a game of Ann (Terran) against Bo (Zerg) on `day` of 2020, with `annSummary` unless it is null. */
export function addDuel(library, day, annSummary = {}, { winner = 0, ann = {}, bo = {} } = {}) {
  const replay = createSyntheticReplay(day)
  const base = { observer: false, opener: { buildings: '' }, start: [100, 100] }
  const players = [
    { ...base, slot: 0, team: 0, name: 'Ann', race: 'Terran', ...ann },
    { ...base, slot: 1, team: 1, name: 'Bo', race: 'Zerg', ...bo },
  ]
  const playedAt = Date.UTC(2020, 0) + day * DAY_MS
  const info = { ...replay.info, kind: 'replay', playedAt, players, winner: { source: 'recorded', team: winner } }
  library.replays.add({ ...replay, info })
  if (annSummary)
    library.summaries.saveSummary(
      replay.id,
      createSummary([createPlayerSummary(0, annSummary), createPlayerSummary(1)]),
    )
  return replay.id
}

export const addDuels = (library, count, add) =>
  library.runInTransaction(() => Array.from({ length: count }, (_, day) => add(day)))
