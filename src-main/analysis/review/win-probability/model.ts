// A logistic model over the differences between two sides. Swapping the sides negates every feature, so their
// probabilities sum to 1.
import type { Frame } from '../../grid/coordinates.ts'
import type { Race } from '../../model/rules.ts'
import type { SideState } from './side-state.ts'

/** The contents of a game's win-probability.json, which scripts/win-probability/fit.ts writes. */
export interface WinProbabilityModel {
  /** In increasing order. Each weight is given at these frames, linear between them and constant outside them. */
  readonly knotFrames: readonly Frame[]
  /** By feature name. A feature that is not listed has the weight 0. */
  readonly weights: Readonly<Partial<Record<string, readonly number[]>>>
}

export interface GameState {
  readonly frame: Frame
  readonly sides: readonly [SideState, SideState]
  /** The race of each player of each side. */
  readonly races: readonly [readonly Race[], readonly Race[]]
}

/** `offset` keeps a ratio of small values near 1. `scale` is a large difference, and is negative if less is better. */
const FIELD_SCALES: Readonly<Record<keyof SideState, { offset: number; scale: number }>> = {
  supply: { offset: 10, scale: 100 },
  workers: { offset: 5, scale: 50 },
  armyValue: { offset: 500, scale: 5000 },
  bank: { offset: 1000, scale: 5000 },
  income: { offset: 300, scale: 2500 },
  gathered: { offset: 200, scale: 3000 },
  valueLost: { offset: 1000, scale: -4000 },
  recentLoss: { offset: 500, scale: -3000 },
  upgrades: { offset: 2, scale: 5 },
  meanSupply: { offset: 2, scale: 15 },
  meanMinerals: { offset: 50, scale: -300 },
}
/** The fields that are worth more to some races than to others. */
const RACE_FIELDS = ['supply', 'workers', 'armyValue'] as const

/** The features that depend on race reach their full size at this frame, about six minutes in. A game starts even. */
const RACE_RAMP_FRAMES = 8000

const MATCHUPS: readonly (readonly [Race, Race])[] = [
  ['Protoss', 'Terran'],
  ['Terran', 'Zerg'],
  ['Zerg', 'Protoss'],
]

interface Feature {
  readonly name: string
  /** Set if the feature counts only for the players of one race. */
  readonly race?: Race
  /** Set if the feature grows with the first side's advantage. Its weights are fitted to be at least 0. */
  readonly isMonotonic: boolean
  readonly compute: (state: GameState) => number
}

const getRaceFraction = (races: readonly Race[], race: Race): number =>
  races.filter((other) => other === race).length / races.length

const getRaceRamp = (frame: Frame): number => Math.min(1, frame / RACE_RAMP_FRAMES)

export const FEATURES: readonly Feature[] = [
  ...Object.entries(FIELD_SCALES).flatMap(([name, { offset, scale }]): Feature[] => {
    const field = name as keyof SideState
    return [
      {
        name: `${field}Ratio`,
        isMonotonic: true,
        compute: ({ sides: [a, b] }) => Math.sign(scale) * Math.log((a[field] + offset) / (b[field] + offset)),
      },
      { name: `${field}Lead`, isMonotonic: true, compute: ({ sides: [a, b] }) => (a[field] - b[field]) / scale },
    ]
  }),
  ...RACE_FIELDS.flatMap((field) =>
    MATCHUPS.map(([race]): Feature => {
      const { offset, scale } = FIELD_SCALES[field]
      const computeSide = ({ sides, races }: GameState, side: number): number =>
        getRaceFraction(races[side], race) * Math.log((sides[side][field] + offset) / (scale / 2))
      return {
        name: `${field}${race}`,
        race,
        isMonotonic: true,
        compute: (state) => getRaceRamp(state.frame) * (computeSide(state, 0) - computeSide(state, 1)),
      }
    }),
  ),
  ...MATCHUPS.map(([first, second]): Feature => ({
    name: `${first[0]}v${second[0]}`,
    isMonotonic: false,
    compute: ({ frame, races: [a, b] }) =>
      getRaceRamp(frame) *
      (getRaceFraction(a, first) * getRaceFraction(b, second) - getRaceFraction(a, second) * getRaceFraction(b, first)),
  })),
]

/** Returns the fraction of each knot in the weights at `frame`. The fractions sum to 1. */
export function computeKnotFractions(knotFrames: readonly Frame[], frame: Frame): number[] {
  const fractions = knotFrames.map(() => 0)
  const next = knotFrames.findIndex((knotFrame) => knotFrame > frame)
  if (next <= 0) return fractions.with(next, 1)
  const fraction = (frame - knotFrames[next - 1]) / (knotFrames[next] - knotFrames[next - 1])
  return fractions.with(next - 1, 1 - fraction).with(next, fraction)
}

/** Returns the probability that the first side of `state` wins. */
export function predictWin({ knotFrames, weights }: WinProbabilityModel, state: GameState): number {
  const fractions = computeKnotFractions(knotFrames, state.frame)
  let score = 0
  for (const { name, compute } of FEATURES)
    score += compute(state) * (weights[name]?.reduce((sum, weight, knot) => sum + weight * fractions[knot], 0) ?? 0)
  return 1 / (1 + Math.exp(-score))
}
