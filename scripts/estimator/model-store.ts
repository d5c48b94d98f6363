// Reads and writes the fitted models. Each has a committed version, fitted on all selected games, and one version per
// fold group, fitted without that group. The latter are cached outside the repository.
import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FOLD_COUNT, type GameEntry } from './splits.ts'

/** The folds are paired into this many groups, because the time to fit grows with the number of groups. */
export const FOLD_GROUP_COUNT = 2

const RESOURCE_DIRECTORY = join(import.meta.dirname, '../../resources/broodwar')
const CACHE_DIRECTORY = join(import.meta.dirname, '../../node_modules/.cache/estimator-folds')

const reportedNames = new Set<string>()

/** Returns null for a game that is never fitted. */
export const getFoldGroup = ({ fold }: Pick<GameEntry, 'fold'>): number | null =>
  fold === null ? null : Math.floor((fold * FOLD_GROUP_COUNT) / FOLD_COUNT)

const getCachePath = (model: unknown): string => join(CACHE_DIRECTORY, `${hash('sha1', JSON.stringify(model))}.json`)

const readResource = <Model>(file: string): Record<string, Model> =>
  JSON.parse(readFileSync(join(RESOURCE_DIRECTORY, file), 'utf8'))

/** Writes `table` as JSON to `file` in `RESOURCE_DIRECTORY`, with one entry per line. */
export function writeResource(file: string, table: object): void {
  const lines = Object.entries(table).map(([key, value]) => `"${key}":${JSON.stringify(value)}`)
  writeFileSync(join(RESOURCE_DIRECTORY, file), `{\n${lines.join(',\n')}\n}\n`)
}

/** Stores `model` under `name` in `file`, and caches `outOfFoldModels`, which is indexed by the excluded fold group. */
export function saveModel<Model>(file: string, name: string, model: Model, outOfFoldModels: readonly Model[]): void {
  writeResource(file, { ...readResource(file), [name]: model })
  mkdirSync(CACHE_DIRECTORY, { recursive: true })
  writeFileSync(getCachePath(model), JSON.stringify(outOfFoldModels))
}

/**
 * Returns the models of `file` that were fitted without `foldGroup`, or the committed ones if it is null. A model
 * without a cached version is returned as committed, with a warning.
 */
export function loadModels<Model>(file: string, foldGroup: number | null): Record<string, Model> {
  const models = readResource<Model>(file)
  if (foldGroup === null) return models
  for (const [name, model] of Object.entries(models)) {
    if (existsSync(getCachePath(model))) models[name] = JSON.parse(readFileSync(getCachePath(model), 'utf8'))[foldGroup]
    else if (!reportedNames.has(name) && reportedNames.add(name))
      console.warn(`${name}: no out-of-fold model is cached, so its predictions are in-sample until it is refitted`)
  }
  return models
}
