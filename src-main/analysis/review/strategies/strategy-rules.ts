// The format of a game's strategies.json, and its evaluation over one player's build.
import type { Race } from '../../model/rules.ts'

/** `proxy` is far from all of the player's bases. `enemyBase` is in or beside an enemy's main. */
export type BuildLocation = 'home' | 'proxy' | 'enemyBase'

/** A unit, building or research that the player started. What the player had at the start is no step. */
export interface BuildStep {
  /** A unit type's label or a research's name. */
  readonly name: string
  /** In real time. */
  readonly seconds: number
  /** The supply in use just before the step. */
  readonly supply: number
  /** Set for a building. */
  readonly location?: BuildLocation
}

/** Holds if the number of matching steps is from `min` to `max`. */
interface Condition {
  /** A step matches if it has any of these names. */
  readonly of: readonly string[]
  /** Defaults to 1, or to 0 if `max` is 0. */
  readonly min?: number
  readonly max?: number
  /** Each is a time (`4:30`), a first step (`Gateway`) or a later one (`Gateway#2`). One that never came is no limit. */
  readonly before?: readonly string[]
  /** Inclusive. */
  readonly supply?: readonly [min: number, max: number]
  readonly at?: readonly BuildLocation[]
}

interface StrategyRule {
  /** `{supply}` is replaced by the supply at the first step that the first condition matches. */
  readonly name: string
  /** The rule applies only if every enemy has one of these races. */
  readonly versus?: readonly Race[]
  readonly when: readonly Condition[]
}

/** For each race, groups of rules by topic, the opening first. The first rule that holds in a group names it. */
export type StrategyRules = Readonly<Record<Race, Readonly<Record<string, readonly StrategyRule[]>>>>

/** Returns the number of `steps` that precede `limit`. */
function countStepsBefore(steps: readonly BuildStep[], limit: string): number {
  const [, minutes, seconds] = /^(\d+):(\d\d)$/.exec(limit) ?? []
  if (minutes) return steps.filter((step) => step.seconds < +minutes * 60 + +seconds).length
  const [name, ordinal = 1] = limit.split('#')
  const step = steps.filter((candidate) => candidate.name === name).at(+ordinal - 1)
  return step ? steps.indexOf(step) : steps.length
}

const listMatchingSteps = (steps: readonly BuildStep[], { of, before = [], supply, at }: Condition): BuildStep[] =>
  steps
    .slice(0, Math.min(...before.map((limit) => countStepsBefore(steps, limit))))
    .filter(
      (step) =>
        of.includes(step.name) &&
        (!supply || (supply[0] <= step.supply && step.supply <= supply[1])) &&
        (!at || at.some((location) => location === step.location)),
    )

function isConditionMet(steps: readonly BuildStep[], condition: Condition): boolean {
  const { max = Infinity, min = Math.min(1, max) } = condition
  const stepCount = listMatchingSteps(steps, condition).length
  return min <= stepCount && stepCount <= max
}

/**
 * Returns the name that the first matching rule gives to `steps`, which must be in start order, and the time of the
 * last step that the rule requires.
 */
export function findStrategy(
  rules: readonly StrategyRule[],
  steps: readonly BuildStep[],
  enemyRaces: readonly Race[],
): Pick<BuildStep, 'name' | 'seconds'> | undefined {
  const rule = rules.find(
    ({ versus, when }) =>
      (!versus || enemyRaces.every((race) => versus.includes(race))) &&
      when.every((condition) => isConditionMet(steps, condition)),
  )
  if (!rule) return undefined
  const requiredSteps = rule.when.flatMap((condition) =>
    listMatchingSteps(steps, condition).slice(0, condition.min ?? 1),
  )
  return {
    name: rule.name.replace('{supply}', () => String(listMatchingSteps(steps, rule.when[0])[0].supply)),
    seconds: Math.max(0, ...requiredSteps.map(({ seconds }) => seconds)),
  }
}
