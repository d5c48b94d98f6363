import type { ReplayInfo } from '../../src-main/analysis/model/replay-info.ts'
import type { GameState } from '../../src-main/analysis/review/win-probability/model.ts'
import { createSideReader, type StateSource } from '../../src-main/analysis/review/win-probability/side-state.ts'

export interface LabeledGame {
  /** At 5%, 15%, … 95% of the game. */
  readonly states: readonly GameState[]
  readonly isWonByFirstSide: boolean
  /** The cross-validation group of each player. */
  readonly groups: readonly number[]
}

const SAMPLE_COUNT = 10

/** Returns no game unless `info` has a winner and two opponents, both of whom are in `source`. */
export function labelGame(info: ReplayInfo, source: StateSource, getGroup: (name: string) => number): LabeledGame[] {
  const players = info.players.filter(({ observer }) => !observer)
  if (
    players.length !== 2 ||
    source.players.length !== 2 ||
    players[0].team === players[1].team ||
    info.winner.team === null
  )
    return []
  const [readFirst, readSecond] = players.map(({ slot }) => createSideReader(source, [slot]))
  const states = Array.from({ length: SAMPLE_COUNT }, (_, index): GameState => {
    const frame = Math.round((info.frames * (index + 0.5)) / SAMPLE_COUNT)
    return { frame, sides: [readFirst(frame), readSecond(frame)], races: [[players[0].race], [players[1].race]] }
  })
  const isWonByFirstSide = info.winner.team === players[0].team
  return [{ states, isWonByFirstSide, groups: players.map(({ name }) => getGroup(name.toLowerCase())) }]
}
