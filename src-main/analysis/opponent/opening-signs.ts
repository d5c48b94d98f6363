// Finds the earliest thing that a scout can see which tells one opening from a player's others.
import { groupByFrequency } from '../profile/statistics.ts'

export interface OpeningSample {
  readonly opening: string
  readonly durationSeconds: number
  /** The label and the start time of each building at home, in order of time. */
  readonly buildings: readonly (readonly [label: string, seconds: number])[]
}

/** At `seconds`, the player has started at least `count` of `label` at home, or fewer if `isPresent` is false. */
export interface Sign {
  readonly label: string
  readonly count: number
  readonly isPresent: boolean
  readonly seconds: number
}

export interface OpeningSummary {
  readonly name: string
  readonly gameCount: number
  /** With the number of the opening's games, and of the other games, that show it. Null if there is none. */
  readonly sign: (Sign & { readonly hitCount: number; readonly falseAlarmCount: number }) | null
}

const MIN_HIT_FRACTION = 0.8
const MAX_FALSE_ALARM_FRACTION = 0.1
/** A sign must hold for this long, so that a scout can catch it, and so that it is not an accident of execution. */
const MIN_DURATION_SECONDS = 15
const STEP_SECONDS = 5
const MAX_SECONDS = 6 * 60

const countBuildings = ({ buildings }: OpeningSample, label: string, seconds: number): number =>
  buildings.filter((building) => building[0] === label && building[1] <= seconds).length

/** A game that is already over shows nothing. */
export const hasSign = (game: OpeningSample, { label, count, isPresent, seconds }: Sign): boolean =>
  seconds <= game.durationSeconds && countBuildings(game, label, seconds) >= count === isPresent

function findEarliestSign(games: readonly OpeningSample[], others: readonly OpeningSample[]): OpeningSummary['sign'] {
  const allGames = [...games, ...others]
  const labels = new Set(allGames.flatMap(({ buildings }) => buildings.map(([label]) => label)))
  for (let seconds = STEP_SECONDS; seconds <= MAX_SECONDS; seconds += STEP_SECONDS) {
    const signs: NonNullable<OpeningSummary['sign']>[] = []
    for (const label of labels) {
      const maxCount = Math.max(...allGames.map((game) => countBuildings(game, label, seconds)))
      for (let count = 1; count <= maxCount; count++) {
        for (const isPresent of [true, false]) {
          const sign = { label, count, isPresent, seconds }
          const interval = [sign, { ...sign, seconds: seconds + MIN_DURATION_SECONDS }]
          const hitCount = games.filter((game) => interval.every((end) => hasSign(game, end))).length
          const falseAlarmCount = others.filter((game) => interval.some((end) => hasSign(game, end))).length
          if (
            hitCount >= MIN_HIT_FRACTION * games.length &&
            falseAlarmCount <= MAX_FALSE_ALARM_FRACTION * others.length
          )
            signs.push({ ...sign, hitCount, falseAlarmCount })
        }
      }
    }
    // A building that is there is easier to confirm than one that is not.
    signs.sort(
      (a, b) => b.hitCount - b.falseAlarmCount - (a.hitCount - a.falseAlarmCount) || +b.isPresent - +a.isPresent,
    )
    if (signs.length > 0) return signs[0]
  }
  return null
}

/** Lists the openings of `games`, the most frequent first. A player with one opening needs no sign. */
export const summarizeOpenings = (games: readonly OpeningSample[]): OpeningSummary[] =>
  groupByFrequency(games, ({ opening }) => opening).map((group) => {
    const others = games.filter((game) => !group.includes(game))
    return {
      name: group[0].opening,
      gameCount: group.length,
      sign: others.length > 0 ? findEarliestSign(group, others) : null,
    }
  })
