// Measures how much scores depend on the numeric constants of some modules, by simultaneous perturbation: every case is
// scored with each constant multiplied or divided by a factor at random, and again with the opposite choices.
import { registerHooks } from 'node:module'
import { basename } from 'node:path'
import { sumRatios, type Ratio } from './ratio.ts'

const DECLARATION_PATTERN = /^(export )?const (\[[A-Z_, ]+\]|[A-Z_]+) = (\[[\d.e, -]+\]|[\d.e-]+)$/gm

export interface Constant {
  readonly name: string
  readonly value: number
  readonly setValue: (value: number) => void
}

/**
 * Turns the numeric constants of the modules whose URL matches `pathPattern` into variables. Returns the list to which
 * they are added as those modules load, so import them afterwards.
 */
export function registerConstants(pathPattern: RegExp, excludedNamePattern: RegExp): Constant[] {
  const constants: Constant[] = []
  Object.assign(globalThis, { screenedConstants: constants })
  registerHooks({
    load(url, context, loadNext) {
      const result = loadNext(url, context)
      if (!pathPattern.test(url)) return result
      const source = String(result.source).replace(DECLARATION_PATTERN, (_, prefix = '', target: string, values) => {
        const registrations = (target.match(/\w+/g) as string[])
          .filter((name) => !excludedNamePattern.test(name) && !Array.isArray(target[0] !== '[' && JSON.parse(values)))
          .map(
            (name) =>
              `{ name: '${basename(url, '.ts')}:${name}', value: ${name}, setValue: (value) => (${name} = value) }`,
          )
        return `${prefix}let ${target} = ${values}; screenedConstants.push(${registrations.join(', ')})`
      })
      return { ...result, source }
    },
  })
  return constants
}

/** Integers stay integers, and a probability is scaled by its odds. */
function scaleValue(value: number, factor: number): number {
  if (value < 1) return (value * factor) / (1 - value + value * factor)
  return Number.isInteger(value) ? Math.round(value * factor) : value * factor
}

/** One case's measures with each constant scaled by the factor to the power of its sign, and with the opposite signs. */
export interface Trial {
  readonly signs: readonly number[]
  readonly scores: readonly Record<string, Ratio>[]
}

/** Calls `computeScores` twice with perturbed `constants`, and restores them. */
export function runTrial(
  constants: readonly Constant[],
  factor: number,
  random: () => number,
  computeScores: () => Record<string, Ratio>,
): Trial {
  const signs = constants.map(() => (random() < 0.5 ? -1 : 1))
  const scores = [1, -1].map((direction) => {
    constants.forEach(({ value, setValue }, index) => setValue(scaleValue(value, factor ** (direction * signs[index]))))
    return computeScores()
  })
  for (const { value, setValue } of constants) setValue(value)
  return { signs, scores }
}

/** Returns the change in `measure` from scaling each of `constants` up, and its standard error, largest change first. */
export function computeEffects(
  constants: readonly Constant[],
  trials: readonly Trial[],
  measure: string,
): { name: string; value: number; change: number; error: number }[] {
  const [numerator, denominator] = sumRatios(trials.flatMap(({ scores }) => scores.map((score) => score[measure])))
  // Each trial's share of the difference, to first order in its numerator and denominator.
  const differences = trials.map(({ scores }) => {
    const [first, second] = scores.map((score) => score[measure][0] - (score[measure][1] * numerator) / denominator)
    return (first - second) / denominator
  })
  const effects = constants.map(({ name, value }, index) => {
    const change = trials.reduce((sum, { signs }, trial) => sum + signs[index] * differences[trial], 0)
    return { name, value, change: +change.toFixed(4), error: +Math.hypot(...differences).toFixed(4) }
  })
  return effects.sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
}
