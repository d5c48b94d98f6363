// Reads the recorded statistics of StarCraft II replays, without their commands, and caches them by file content.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { openArchive } from '../../src-main/analysis/archive/mpq.ts'
import { computeSha256 } from '../../src-main/analysis/digests.ts'
import { listSampleFrames, type Series } from '../../src-main/analysis/economy/economy.ts'
import { describeReplay } from '../../src-main/analysis/games/starcraft2/describe.ts'
import { getLoopsPerMinute } from '../../src-main/analysis/games/starcraft2/economy/read-economy.ts'
import {
  integrateIncome,
  interpolateRecords,
  listStatistics,
  type StatisticsRecord,
} from '../../src-main/analysis/games/starcraft2/economy/recorded-series.ts'
import { readHeader, readReplay } from '../../src-main/analysis/games/starcraft2/replay/replay.ts'
import type { TrackerEvent } from '../../src-main/analysis/games/starcraft2/replay/tracker-events.ts'
import { readFinishedUpgrades } from '../../src-main/analysis/games/starcraft2/tracking/track-game.ts'
import { createInputError, isInputError } from '../../src-main/analysis/input-error.ts'
import type { ReplayInfo } from '../../src-main/analysis/model/replay-info.ts'
import type { StateSource } from '../../src-main/analysis/review/win-probability/side-state.ts'
import { formatError } from '../../src-main/presentation/messages/format-message.ts'
import { cacheAcrossRuns } from '../script-cache.ts'
import { labelGame, type LabeledGame } from './labeled-game.ts'

const GROUP_COUNT = 5

interface RecordedGame {
  readonly info: ReplayInfo
  /** The upgrade events. */
  readonly events: readonly TrackerEvent[]
  /** Indexed like `info.players`. */
  readonly statistics: readonly (readonly StatisticsRecord[])[]
}

function readRecordedGame(bytes: Uint8Array): RecordedGame {
  const header = readHeader(bytes)
  const archive = openArchive(bytes)
  if (!archive) throw createInputError('starcraft2.missingArchive', { fileLength: bytes.length })
  const replay = readReplay(header, {
    ...archive,
    readMember: (name, maxBytes) => (name === 'replay.game.events' ? null : archive.readMember(name, maxBytes)),
  })
  const info = describeReplay(replay, replay.mapHash)
  return {
    info,
    events: replay.tracker.filter(({ kind }) => kind === 'upgrade'),
    statistics: info.players.map(({ slot }) => listStatistics(replay, slot)),
  }
}

/** The series equal those of the full economy at the recorded frames, and are linear between them. */
function createStateSource({ info, events, statistics }: RecordedGame): StateSource {
  const recordedFrames = statistics.map((records) => records.map(({ frame }) => frame))
  const sampleFrames = Int32Array.from(new Set([...listSampleFrames(info.frames), ...recordedFrames.flat()])).sort()
  const upgrades = readFinishedUpgrades({ tracker: events })
  const players = info.players.flatMap(({ slot, observer }, index) => {
    const records = statistics[index]
    if (observer || records.length === 0) return []
    const read = (name: keyof StatisticsRecord): Series =>
      interpolateRecords(sampleFrames, records, (record) => record[name])
    const integrate = ({ values }: Series): Series =>
      integrateIncome(sampleFrames, values, getLoopsPerMinute(records), records[records.length - 1].frame)
    const [mineralIncome, gasIncome] = [read('mineralIncome'), read('gasIncome')]
    return {
      slot,
      recordedFrames: recordedFrames[index],
      production: upgrades
        .filter((upgrade) => upgrade.slot === slot)
        .map(({ frame }) => ({ kind: 'upgrade' as const, endFrame: frame })),
      series: {
        supplyUsed: read('supplyUsed'),
        workers: read('workers'),
        armyValue: read('armyValue'),
        minerals: read('minerals'),
        gas: read('gas'),
        valueLost: read('valueLost'),
        mineralIncome,
        gasIncome,
        mineralsGathered: integrate(mineralIncome),
        gasGathered: integrate(gasIncome),
      },
    }
  })
  return { sampleFrames, players }
}

/** Loads the games between two players under `directories`, each once. Reports and skips a file that cannot be read. */
export function loadStarCraft2Games(directories: readonly string[]): LabeledGame[] {
  const paths = directories.flatMap((cwd) => globSync('**/*.SC2Replay', { cwd }).map((path) => join(cwd, path)))
  const seenHashes = new Set<string>()
  return paths.sort().flatMap((path) => {
    const bytes = new Uint8Array(readFileSync(path))
    const hash = computeSha256(bytes)
    if (seenHashes.has(hash)) return []
    seenHashes.add(hash)
    try {
      const game = cacheAcrossRuns(`win-probability/starcraft2/${hash}`, () => readRecordedGame(bytes))
      return labelGame(game.info, createStateSource(game), (name) => crc32(name) % GROUP_COUNT)
    } catch (error) {
      if (!isInputError(error)) throw error
      console.error(`${path}: ${formatError(error)}`)
      return []
    }
  })
}
