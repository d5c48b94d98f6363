import { listSampleFrames } from '../../economy/economy.ts'
import { getGameAdapter } from '../../games/registry.ts'
import type { Frame } from '../../grid/coordinates.ts'
import type { Player, ReplayInfo } from '../../model/replay-info.ts'
import { predictWin } from './model.ts'
import {
  applyChange,
  createSideReader,
  mapState,
  type SideState,
  type StateChange,
  type StateSource,
} from './side-state.ts'

const STEP_FRAMES = 240

/** The estimated probability that the first of `sides` wins, at each multiple of `step` frames. Plain data. */
export interface WinProbabilitySeries {
  readonly step: Frame
  readonly values: readonly number[]
  /** The slots of each side. The first side has the first player who is no observer. */
  readonly sides: readonly (readonly number[])[]
}

/** Each `slot` identifies that player's side, and must be in `series.sides`. */
export interface WinProbability {
  readonly series: WinProbabilitySeries
  getState(slot: number, frame: Frame): SideState
  /** Returns the probability that the side wins, after `change` to its state and `enemyChange` to the other's. */
  getProbability(slot: number, frame: Frame, change?: StateChange, enemyChange?: StateChange): number
  /**
   * Returns how much the changes add to the side's probability. The cost of a mistake is the gain of undoing it, such as
   * `{ armyValue: 600, bank: -600 }`. It is near 0 once the game is decided.
   */
  computeGain(slot: number, frame: Frame, change: StateChange, enemyChange?: StateChange): number
}

const listSides = (players: readonly Player[]): Player[][] => [
  ...Map.groupBy(
    players.filter(({ observer }) => !observer),
    ({ team }) => team,
  ).values(),
]

/** Returns null unless the game has two sides and `economy` has every one of their players. */
export function createWinProbability(info: ReplayInfo, economy: StateSource | undefined): WinProbability | null {
  const sides = listSides(info.players)
  const slotsBySide = sides.map((side) => side.map(({ slot }) => slot))
  const hasEconomy = (slot: number): boolean => economy?.players.some((player) => player.slot === slot) ?? false
  if (!economy || sides.length !== 2 || !slotsBySide.flat().every(hasEconomy)) return null
  const readers = slotsBySide.map((slots) => createSideReader(economy, slots))
  const races = sides.map((side) => side.map(({ race }) => race))
  const model = getGameAdapter(info).winProbabilityModel
  const teamSize = Math.max(sides[0].length, sides[1].length)

  const getSideIndex = (slot: number): number => {
    const index = slotsBySide.findIndex((slots) => slots.includes(slot))
    if (index < 0) throw new RangeError(`slot ${slot} is on neither side`)
    return index
  }
  const getProbability: WinProbability['getProbability'] = (slot, frame, change = {}, enemyChange = {}) => {
    const own = getSideIndex(slot)
    // The model is fitted on games between two players, so a team is scaled to the size of one.
    const readState = (side: number, sideChange: StateChange): SideState =>
      mapState(applyChange(readers[side](frame), sideChange), (value) => value / teamSize)
    return predictWin(model, {
      frame,
      sides: [readState(own, change), readState(1 - own, enemyChange)],
      races: [races[own], races[1 - own]],
    })
  }
  return {
    series: {
      step: STEP_FRAMES,
      values: Array.from(
        listSampleFrames(info.frames, STEP_FRAMES),
        (frame) => +getProbability(sides[0][0].slot, frame).toFixed(4),
      ),
      sides: slotsBySide,
    },
    getState: (slot, frame) => readers[getSideIndex(slot)](frame),
    getProbability,
    computeGain: (slot, frame, change, enemyChange) =>
      getProbability(slot, frame, change, enemyChange) - getProbability(slot, frame),
  }
}
