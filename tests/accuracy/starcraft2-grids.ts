// Prints the fraction of cells on which the parsed sample maps match the engine's grids.
// usage: npm run judge:starcraft2-grids
import { readGame } from '../../src-main/analysis/games/registry.ts'
import { computeGridAgreement } from '../analysis/games/starcraft2/engine-grids.ts'
import { readExpectedData, SAMPLE_MAPS, readSample } from '../analysis/games/starcraft2/samples.ts'

const scores = SAMPLE_MAPS.filter(({ grid }) => grid).map(({ file, grid }) =>
  computeGridAgreement(readGame(readSample(file)).map, readExpectedData(grid)),
)
const toPercent = (fraction) => +(100 * fraction).toFixed(2)
console.table(
  ['pathing', 'placement', 'heights'].map((grid) => {
    const fractions = scores.map((score) => score[grid])
    const mean = fractions.reduce((sum, fraction) => sum + fraction, 0) / fractions.length
    return { grid, maps: fractions.length, 'mean, %': toPercent(mean), 'worst, %': toPercent(Math.min(...fractions)) }
  }),
)
