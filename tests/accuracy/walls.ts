// Evaluates the walls detected in real games against ground-truth engine states.
// usage: npm run judge:walls -- [TRUTH_DIR REPLAY_DIR]
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import type { Match } from '../../src-main/analysis/model/match.ts'
import { getDistance, type Frame, type Pixel } from '../../src-main/analysis/grid/coordinates.ts'
import { findGroundPath } from '../../src-main/analysis/terrain/ground-distance/ground-paths.ts'
import { FLYING, HIDDEN } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { getWallRules } from '../../src-main/analysis/games/registry.ts'
import { findPlayerWall } from '../../src-main/analysis/walls/replay/find-player-wall.ts'
import { computeWallHistory } from '../../src-main/analysis/walls/replay/wall-history.ts'
import type { PlayerWall } from '../../src-main/analysis/walls/wall.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'

/** An enemy that is this much closer to the town hall than the wall is counts as inside. */
const MIN_ENTRY_DEPTH_PIXELS = 256
/** Measured from the first enemy's arrival. */
const OBSERVATION_WINDOW_FRAMES = 720

/**
 * True if an enemy unit of type `wall.against` is at least `MIN_ENTRY_DEPTH_PIXELS` inside the wall in [`startFrame`,
 * `endFrame`).
 */
function hasEnemyEntered(
  { tracks, terrain }: Match,
  slot: number,
  startPosition: Pixel,
  wall: PlayerWall,
  startFrame: Frame,
  endFrame: Frame,
): boolean {
  const getGroundDistance = (point: Pixel): number => findGroundPath(terrain, startPosition, point)?.length ?? Infinity
  const maxDistance = getGroundDistance(wall.centre) - MIN_ENTRY_DEPTH_PIXELS
  for (let unit = 0; unit < tracks.count; unit++) {
    for (let key = tracks.firstKey[unit]; tracks.owner[unit] !== slot && key < tracks.firstKey[unit + 1]; key++) {
      if (tracks.keyType[key] !== wall.against || tracks.keyFlags[key] & (FLYING | HIDDEN)) continue
      const frame = tracks.keyFrame[key]
      const point: Pixel = [tracks.keyX[key], tracks.keyY[key]]
      if (
        frame >= startFrame &&
        frame < endFrame &&
        getDistance(point, startPosition) < maxDistance &&
        getGroundDistance(point) < maxDistance
      )
        return true
    }
  }
  return false
}

type CountTable = Record<string, Record<string, number>>

function incrementCount(table: CountTable, row: string, column: string): void {
  table[row] = { ...table[row], [column]: (table[row]?.[column] ?? 0) + 1 }
}

const [truthDirectory = '../shared/data/broodwar/truth-1v1', replayDirectory = '../shared/data/broodwar/replays'] =
  process.argv.slice(2)
const [arrivals, agreement]: CountTable[] = [{}, {}]
for (const file of readdirSync(truthDirectory)) {
  const analysis = new GameAnalysis(readFileSync(join(replayDirectory, `${file.split('.')[0]}.rep`)))
  const estimated = { ...analysis.match }
  analysis.applyStateFile(gunzipSync(readFileSync(join(truthDirectory, file))).toString())
  const exact = { ...analysis.match }
  const wallRules = getWallRules(analysis.info)
  for (const { slot, start, observer } of exact.players) {
    if (observer || !start) continue
    const [trueHistory, estimatedHistory] = [exact, estimated].map((match) =>
      computeWallHistory(match, wallRules, slot),
    )
    const [trueStatus, estimatedStatus] = [trueHistory, estimatedHistory].map(({ events, firstClosed }) =>
      firstClosed !== null ? 'closed' : events.length ? 'open' : 'no wall',
    )
    incrementCount(agreement, `exact: ${trueStatus}`, `estimated: ${estimatedStatus}`)

    const firstContact = trueHistory.events.find(({ kind }) => kind === 'held' || kind === 'leak')
    const wall = firstContact && findPlayerWall(exact, wallRules, slot, firstContact.frame)
    if (!firstContact || !wall) continue
    const openingEvent = trueHistory.events.find(
      ({ kind, frame }) => frame > firstContact.frame && (kind === 'lifted' || kind === 'broken'),
    )
    const endFrame = Math.min(firstContact.frame + OBSERVATION_WINDOW_FRAMES, openingEvent?.frame ?? Infinity)
    incrementCount(
      arrivals,
      firstContact.kind,
      hasEnemyEntered(exact, slot, start, wall, firstContact.frame, endFrame) ? 'enemy got in' : 'enemy stayed out',
    )
  }
}
console.table(agreement)
console.table(arrivals)
