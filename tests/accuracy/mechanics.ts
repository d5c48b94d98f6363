// Compares APM and effective APM with screp's in Brood War, and APM with the game's own in StarCraft II.
// usage: npm run judge:mechanics
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { readStarCraft2 } from '../../src-main/analysis/games/starcraft2/read.ts'
import { listSharedFiles, readSharedFile, readSharedJson } from '../support/shared-data.ts'

/** A rate over fewer actions depends on how its last minute is rounded. */
const MIN_COMMAND_COUNT = 200

const broodWarRows = readSharedJson('broodwar/replays.json').flatMap(({ id, players }) =>
  new GameAnalysis(readSharedFile(`broodwar/replays/${id}.rep`)).mechanics.flatMap((mechanics) => {
    const expected = players.find(
      ({ slotId, commandCount }) => slotId === mechanics.slot && commandCount >= MIN_COMMAND_COUNT,
    )
    return expected ? { mechanics, expected } : []
  }),
)
const starCraft2Ratios = listSharedFiles('starcraft2/replays')
  .filter((name) => name.endsWith('.SC2Replay'))
  .flatMap((name) => {
    const bytes = readSharedFile(`starcraft2/replays/${name}`)
    const { apm } = readStarCraft2(bytes).replay
    return new GameAnalysis(bytes).mechanics.flatMap(({ slot, apm: { mean } }) =>
      apm.get(slot) ? mean / apm.get(slot) : [],
    )
  })

function summarizeRatios(ratios) {
  const getQuantile = (values, fraction) =>
    +values.toSorted((a, b) => a - b)[Math.floor(fraction * values.length)].toFixed(3)
  const errors = ratios.map((ratio) => Math.abs(ratio - 1))
  return {
    players: ratios.length,
    'median ratio': getQuantile(ratios, 0.5),
    'median error': getQuantile(errors, 0.5),
    '95th percentile': getQuantile(errors, 0.95),
  }
}

console.table({
  'Brood War APM': summarizeRatios(broodWarRows.map(({ mechanics, expected }) => mechanics.apm.mean / expected.apm)),
  'Brood War effective APM': summarizeRatios(
    broodWarRows.map(({ mechanics, expected }) => mechanics.effectiveApm.mean / expected.eapm),
  ),
  'StarCraft II APM': summarizeRatios(starCraft2Ratios),
})
