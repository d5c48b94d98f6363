import type { AnalysedGame, PlayerGame } from './player-game.ts'
import { computeMedian, computeQuantile, groupByFrequency } from './statistics.ts'

const MIN_BUILD_GAMES = 3
const MAX_BUILD_GAMES = 20
const MAX_BUILDS = 4
/** A building belongs to a build if this share of its games have it. */
const MIN_STEP_FRACTION = 0.75

interface BuildStepTiming {
  readonly name: string
  /** 2 for the second building of this name. */
  readonly ordinal: number
  readonly gameCount: number
  /** The start time in seconds: its first quartile, median and third quartile. */
  readonly low: number
  readonly median: number
  readonly high: number
}

/** How evenly a player executes one opening in one matchup. */
export interface BuildConsistency extends Pick<PlayerGame, 'game' | 'matchup'> {
  readonly opening: string
  readonly gameCount: number
  /** The median distance of a step from its median time. */
  readonly deviationSeconds: number
  readonly steps: readonly BuildStepTiming[]
}

function measureBuild(games: readonly AnalysedGame[]): BuildConsistency | [] {
  const starts = games.flatMap(({ buildings, framesPerSecond }) =>
    [...Map.groupBy(buildings, ([name]) => name).values()].flatMap((group) =>
      group.map(([name, frame], index) => ({ name, ordinal: index + 1, seconds: frame / framesPerSecond })),
    ),
  )
  const groups = groupByFrequency(starts, ({ name, ordinal }) => `${name} ${ordinal}`).filter(
    ({ length }) => length >= MIN_STEP_FRACTION * games.length,
  )
  if (groups.length === 0) return []
  const deviations: number[] = []
  const steps = groups.map((group): BuildStepTiming => {
    const times = group.map(({ seconds }) => seconds)
    const [low, median, high] = [0.25, 0.5, 0.75].map((fraction) => computeQuantile(times, fraction))
    deviations.push(...times.map((seconds) => Math.abs(seconds - median)))
    const { name, ordinal } = group[0]
    return {
      name,
      ordinal,
      gameCount: group.length,
      low: Math.round(low),
      median: Math.round(median),
      high: Math.round(high),
    }
  })
  const [{ game, matchup, strategies }] = games
  return {
    game,
    matchup,
    opening: strategies[0][0],
    gameCount: games.length,
    deviationSeconds: Math.round(computeMedian(deviations)),
    steps: steps.sort((a, b) => a.median - b.median),
  }
}

/** Measures the most played openings of `games`, which are given newest first. */
export const measureBuildConsistency = (games: readonly AnalysedGame[]): BuildConsistency[] =>
  groupByFrequency(
    games.filter(({ strategies }) => strategies.length > 0),
    ({ game, matchup, strategies }) => `${game} ${matchup} ${strategies[0][0]}`,
  )
    .filter(({ length }) => length >= MIN_BUILD_GAMES)
    .slice(0, MAX_BUILDS)
    .flatMap((group) => measureBuild(group.slice(0, MAX_BUILD_GAMES)))
