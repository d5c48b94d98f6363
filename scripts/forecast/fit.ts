// Writes one of the models in resources/forecast. Fit the calibration after each change to the forecast or the estimate.
// usage: npm run fit:forecast -- forecast|calibration [--games N] [--refresh]
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { listGamesForFitting } from '../estimator/splits.ts'
import { loadGamePairs } from './corpus.ts'
import { fitCalibration } from './fit-calibration.ts'
import { fitForecastModel } from './fit-forecast.ts'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { games: { type: 'string', default: 'Infinity' }, refresh: { type: 'boolean', default: false } },
})
const [name] = positionals
if (name !== 'forecast' && name !== 'calibration')
  throw new Error(`unknown model "${name}": expected forecast or calibration`)

const entries = listGamesForFitting(name === 'forecast' ? 'train' : 'check')
const games = [...loadGamePairs(entries, Number(options.games), options.refresh)]
const model = name === 'forecast' ? fitForecastModel(games) : fitCalibration(games)
writeFileSync(join(import.meta.dirname, `../../resources/forecast/${name}.json`), `${JSON.stringify(model)}\n`)
console.log(`fitted the ${name} on ${games.length} games`)
