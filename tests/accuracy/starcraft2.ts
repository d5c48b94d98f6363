// Holds out the positions that replays sample during fights, estimates without them, and prints the errors in cells.
// usage: npm run judge:starcraft2 -- REPLAY_OR_MAP... [--each] [--no-commands]
// Each replay uses the first given map that matches it, or else a placeholder map.
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import { classifyMapFile } from '../../src-main/analysis/games/starcraft2/map/match-map.ts'
import { isInputError } from '../../src-main/analysis/input-error.ts'
import { readStarCraft2 } from '../../src-main/analysis/games/starcraft2/read.ts'
import { computeQuantile } from '../bench/timing.ts'
import { computeHoldoutErrors, type HoldoutErrors } from './holdout-errors.ts'

const { values: options, positionals: paths } = parseArgs({
  options: { each: { type: 'boolean' }, 'no-commands': { type: 'boolean' } },
  allowPositionals: true,
})
const isReplay = (path: string): boolean => /\.SC2Replay$/i.test(path)
const maps = paths
  .filter((path) => !isReplay(path))
  .map((path) => readFileSync(path))
  .map((bytes) => ({ bytes, size: readStarCraft2(bytes)?.info.map }))

const groups = new Map<string, HoldoutErrors[]>()
for (const path of paths.filter(isReplay)) {
  try {
    const bytes = readFileSync(path)
    const replay = readStarCraft2(bytes)?.replay
    if (!replay) continue
    const map = maps.find(
      ({ bytes, size }) =>
        size?.width === replay.width && size.height === replay.height && classifyMapFile(replay, bytes) !== 'other',
    )
    const errors = computeHoldoutErrors(bytes, map?.bytes, !options['no-commands'])
    const mapGroup = map ? 'with a map' : 'on flat ground'
    for (const name of [...(options.each ? [basename(path)] : []), mapGroup, 'all']) {
      groups.set(name, [...(groups.get(name) ?? []), errors])
    }
  } catch (error) {
    if (!isInputError(error)) throw error
    console.error(`${path}: ${error.message}`)
  }
}

const createTableRow = (name: string, games: HoldoutErrors[]): object => {
  const [estimatorErrors, baselineErrors] = [
    games.flatMap((game) => game.estimator),
    games.flatMap((game) => game.baseline),
  ]
  const computeErrorQuantile = (errors: number[], fraction: number): number =>
    +computeQuantile(errors, fraction).toFixed(2)
  return {
    name,
    games: games.length,
    samples: estimatorErrors.length,
    median: computeErrorQuantile(estimatorErrors, 0.5),
    '90%': computeErrorQuantile(estimatorErrors, 0.9),
    'line median': computeErrorQuantile(baselineErrors, 0.5),
    'line 90%': computeErrorQuantile(baselineErrors, 0.9),
  }
}
console.table([...groups].map(([name, games]) => createTableRow(name, games)))
