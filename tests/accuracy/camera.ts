// Measures how much of the value lost in a game the camera has in view, at each loss and two seconds before it.
// Brood War's camera is planned from the estimate, and scored against the engine's deaths.
// usage: npm run judge:camera
import { planCameraPath } from '../../src-main/analysis/camera/plan-camera-path.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { sampleCameraPath } from '../../src-main/analysis/model/camera-path.ts'
import { getLosses } from '../../src-main/analysis/review/fights/losses.ts'
import { isHeldOut, listGroundTruthGameIds, loadEstimatedMatch, loadGroundTruthMatch } from '../support/matches.ts'
import { listSharedFiles, readSharedFile } from '../support/shared-data.ts'

const LEAD_SECONDS = 2
const ASPECT = 16 / 9
const GAME_COUNT = 10

const totalsByRow = new Map()
function scorePaths(game, match, logs, losses) {
  const player = match.players.find(({ observer }) => !observer).slot
  const { framesPerSecond } = match.rules
  for (const [kind, speed] of [
    ['director', 1],
    ['director', 4],
    ['army', 1],
    ['actions', 1],
    ['screen', 1],
  ]) {
    const path = planCameraPath(match, logs, { subject: { kind, player }, speed, isMotionReduced: false })
    if (!path) continue
    const isInView = ([x, y], frame) => {
      const { center, radius } = sampleCameraPath(path, Math.max(0, frame))
      return Math.abs(x - center[0]) <= ASPECT * radius && Math.abs(y - center[1]) <= radius
    }
    const row = `${game}, ${kind}, ${speed}x`
    if (!totalsByRow.has(row)) totalsByRow.set(row, { games: 0, value: 0, inView: 0, early: 0, seconds: 0, shots: 0 })
    const totals = totalsByRow.get(row)
    totals.games++
    totals.seconds += match.tracks.frames / framesPerSecond / speed
    totals.shots += path.keys.filter(({ isCut }) => isCut).length
    for (const { position, frame, value } of losses) {
      totals.value += value
      if (!isInView(position, frame)) continue
      totals.inView += value
      if (isInView(position, frame - LEAD_SECONDS * framesPerSecond)) totals.early += value
    }
  }
}

for (const id of listGroundTruthGameIds().filter(isHeldOut).slice(0, GAME_COUNT)) {
  const { actionLogs } = new GameAnalysis(readSharedFile(`broodwar/replays/${id}.rep`))
  const match = loadEstimatedMatch(id)
  scorePaths('Brood War', match, actionLogs, getLosses(loadGroundTruthMatch(id, match)))
}
const starCraft2Games = listSharedFiles('starcraft2/replays')
  .values()
  .filter((name) => name.endsWith('.SC2Replay'))
  .map((name) => new GameAnalysis(readSharedFile(`starcraft2/replays/${name}`)))
  .filter(({ info }) => info.players.filter(({ observer, computer }) => !observer && !computer).length === 2)
for (const { match, actionLogs } of starCraft2Games.take(GAME_COUNT))
  scorePaths('StarCraft II', match, actionLogs, getLosses(match))

console.table(
  [...totalsByRow].map(([row, { games, value, inView, early, seconds, shots }]) => ({
    row,
    games,
    inViewPercent: Math.round((100 * inView) / value),
    alsoBeforePercent: Math.round((100 * early) / value),
    secondsPerShot: +(seconds / shots).toFixed(1),
  })),
)
