// Measures how much the scores depend on each numeric constant of the Brood War economy.
// usage: npm run screen:economy -- [--set train|check|fit] [--factor 1.5] [--rounds 6] [--seed N]
import { parseArgs } from 'node:util'
import { createSeededRandom } from '../../tests/support/random.ts'
import { computeEffects, registerConstants, runTrial } from '../constant-screen.ts'
import type { SplitName } from '../estimator/splits.ts'
import { sumRatios } from '../ratio.ts'

/** Rules of the game, sizes of data structures, definitions of a series, and constants that a model's labels use. */
const EXCLUDED_NAME_PATTERN =
  /QUEUE_LENGTH|LARVA|PER_TRIP|REFUND_FRACTION|PROVIDER_SUPPLY|BIN_|MAX_MOVES|MAX_STATE|STATES_PER|NO_EVENT|INCOME_|RATE_OFFSET|IDLE_WORKER/
const MEASURES = ['incomeError', 'bankError', 'supplyError', 'supplyBlockF1', 'idleProductionError']
const LISTED_CONSTANT_COUNT = 6

const constants = registerConstants(/games\/broodwar\/economy\//, EXCLUDED_NAME_PATTERN)
const { listSeriesValues } = await import('../../src-main/analysis/games/broodwar/economy/build-economy.ts')
const { createEconomyInputs } = await import('../../src-main/analysis/games/broodwar/economy/economy-input.ts')
const { FITTED_MODEL } = await import('../../src-main/analysis/games/broodwar/economy/economy-model.ts')
const { estimateSeries } = await import('../../src-main/analysis/games/broodwar/economy/estimate-series.ts')
const { listGamesForFitting } = await import('../estimator/splits.ts')
const { computeErrors } = await import('./compute-metrics.ts')
const { inferGame } = await import('./corpus.ts')

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', default: 'check' },
    factor: { type: 'string', default: '1.5' },
    rounds: { type: 'string', default: '6' },
    seed: { type: 'string', default: '1' },
  },
})
const random = createSeededRandom(Number(options.seed))
const trials = listGamesForFitting(options.set as SplitName).flatMap((game) => {
  if (!game.economyPath) return []
  const { inference, truthBySlot } = inferGame(game, game.economyPath)
  return Array.from({ length: Number(options.rounds) }, () =>
    runTrial(constants, Number(options.factor), random, () => {
      const errors = createEconomyInputs(inference).flatMap((input) => {
        const truth = truthBySlot.get(input.slot)
        return truth ? [computeErrors(truth, listSeriesValues(estimateSeries(input, FITTED_MODEL)))] : []
      })
      return Object.fromEntries(MEASURES.map((measure) => [measure, sumRatios(errors.map((error) => error[measure]))]))
    }),
  )
})
for (const measure of MEASURES) {
  console.log(
    `The largest changes in ${measure} from multiplying one of ${constants.length} constants by ${options.factor}:`,
  )
  console.table(computeEffects(constants, trials, measure).slice(0, LISTED_CONSTANT_COUNT))
}
