// Scores main-to-main trips, by air and on the ground, against the engine's enemies as they moved.
// usage: npm run judge:routes -- [--set test|check] [--games N] [--layer air|ground] [--refresh]
import { parseArgs } from 'node:util'
import { listGames } from '../../scripts/estimator/splits.ts'
import { loadGamePairs } from '../../scripts/forecast/corpus.ts'
import { MODES, runTrips, UNIT_BY_LAYER } from '../../scripts/forecast/trips.ts'

/** A trip with a lower `exposure` is shown as safe. */
const MAX_SAFE_EXPOSURE = 15
const PROBABILITY_BIN_EDGES = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01]

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', default: 'test' },
    games: { type: 'string', default: 'Infinity' },
    layer: { type: 'string', multiple: true, default: Object.keys(UNIT_BY_LAYER) },
    refresh: { type: 'boolean', default: false },
  },
})

const computeMean = (items, getValue) => items.reduce((sum, item) => sum + getValue(item), 0) / items.length
const formatPercent = (fraction) => (Number.isNaN(fraction) ? '-' : `${(100 * fraction).toFixed(1)}%`)

function scoreMode(trips, mode) {
  const getMean = (name, key) => computeMean(trips, (trip) => trip[name][key])
  const outcomes = trips.map((trip) => trip[mode])
  const safeOutcomes = outcomes.filter(({ exposure }) => exposure < MAX_SAFE_EXPOSURE)
  const getAvoidedDamage = (name) => getMean('shortest', 'damage') - getMean(name, 'damage')
  return {
    meanDamage: Math.round(getMean(mode, 'damage')),
    meanExposure: Math.round(getMean(mode, 'exposure')),
    avoidedFraction: formatPercent(getAvoidedDamage(mode) / getAvoidedDamage('exact')),
    timeRatio: +(getMean(mode, 'frames') / getMean('shortest', 'frames')).toFixed(2),
    exposureError: Math.round(computeMean(outcomes, ({ damage, exposure }) => Math.abs(damage - exposure))),
    safeFraction: formatPercent(safeOutcomes.length / outcomes.length),
    falseSafeFraction: formatPercent(computeMean(safeOutcomes, ({ damage, health }) => +(damage >= health / 2))),
  }
}

/** For each range of the stated chance of losing the unit: how many trips lost it, of how many. */
const scoreCalibration = (trips, mode) =>
  Object.fromEntries(
    PROBABILITY_BIN_EDGES.slice(1).map((high, index) => {
      const low = PROBABILITY_BIN_EDGES[index]
      const outcomes = trips
        .map((trip) => trip[mode])
        .filter(({ lossProbability }) => lossProbability >= low && lossProbability < high)
      const lossCount = outcomes.filter(({ damage, health }) => damage >= health).length
      return [`${100 * low}-${Math.floor(100 * Math.min(1, high))}%`, `${lossCount}/${outcomes.length}`]
    }),
  )

const games = [...loadGamePairs(listGames(options.set), Number(options.games), options.refresh)]
for (const layer of options.layer) {
  const trips = games.flatMap((game) => runTrips(game, layer, MODES))
  console.log(`${UNIT_BY_LAYER[layer]}: ${trips.length} trips in ${games.length} games`)
  console.table(Object.fromEntries(MODES.map((mode) => [mode, scoreMode(trips, mode)])))
  console.table(Object.fromEntries(['everything', 'known'].map((mode) => [mode, scoreCalibration(trips, mode)])))
}
