import { toClockHour } from '../grid/clock-hour.ts'
import { TILE_SIZE } from '../grid/coordinates.ts'
import type { Player, ReplayInfo } from '../model/replay-info.ts'
import type { GameId } from '../model/rules.ts'
import type { Benchmarks } from '../review/review.ts'
import { findPlayerSummary, type GameSummary, type PlayerSummary } from './game-summary.ts'

/** One player's part in one game of the library. */
export interface PlayerGame {
  readonly replayId: string
  readonly slot: number
  readonly playedAt: number
  readonly game: GameId
  /** See `getPlayerMatchup`. */
  readonly matchup: string
  readonly result: 'win' | 'loss' | null
}

export interface AnalysedGame extends PlayerGame, PlayerSummary, Pick<GameSummary, 'framesPerSecond'> {
  readonly benchmarks: Benchmarks
}

/** What a player's games are counted by. `all`, `analysed` and the two `estimated` ones have only the empty value. */
export type Dimension =
  | 'all'
  | 'analysed'
  | 'estimatedResult'
  | 'estimatedUnits'
  | 'map'
  | 'spawn'
  | 'length'
  | 'opening'
  | 'strategy'
  | 'finding'

export interface GameLabel {
  readonly dimension: Dimension
  readonly value: string
  /** The win probability that the findings of this kind cost. 0 for other dimensions. */
  readonly impact: number
}

/** The sum of one label over a player's games of one matchup. */
export interface LabelTotal extends GameLabel, Pick<PlayerGame, 'game' | 'matchup'> {
  readonly gameCount: number
  readonly winCount: number
  readonly lossCount: number
}

/** The lower bound of each bin of game length. */
export const LENGTH_BIN_MINUTES = [0, 5, 10, 15, 20, 30]

/** Returns the matchup with the side of `player` first, such as `ZvP` or `PTvZZ`. */
export function getPlayerMatchup({ players }: ReplayInfo, player: Player): string {
  const teams = Map.groupBy(
    players.filter(({ observer }) => !observer),
    ({ team }) => team,
  )
  const formatTeam = (team: number): string =>
    (teams.get(team) ?? [])
      .map(({ race }) => race[0])
      .sort()
      .join('')
  const enemyTeams = [...teams.keys()].filter((team) => team !== player.team)
  return [formatTeam(player.team), ...enemyTeams.map(formatTeam).sort()].join('v')
}

export const isDuelMatchup = (matchup: string): boolean => /^.v.$/.test(matchup)

interface LabelledGame {
  readonly info: ReplayInfo
  readonly seconds: number
  readonly isResultEstimated: boolean
  readonly summary: GameSummary | null
}

/** Returns the labels under which the game counts in the profile of `player`. */
export function listGameLabels(
  { info, seconds, isResultEstimated, summary }: LabelledGame,
  player: Player,
): GameLabel[] {
  const labels: GameLabel[] = []
  const addLabel = (dimension: Dimension, value: string | number = '', impact = 0): void =>
    void labels.push({ dimension, value: String(value), impact })
  addLabel('all')
  if (isResultEstimated) addLabel('estimatedResult')
  addLabel('map', info.map.name)
  addLabel(
    'length',
    LENGTH_BIN_MINUTES.findLast((minutes) => seconds >= 60 * minutes),
  )
  if (player.start) {
    const [x, y] = player.start
    addLabel('spawn', toClockHour(x / TILE_SIZE / info.map.width - 0.5, y / TILE_SIZE / info.map.height - 0.5))
  }
  const playerSummary = findPlayerSummary(summary, player.slot)
  if (!playerSummary) return labels

  const { strategies, findings, benchmarks } = playerSummary
  if (benchmarks) addLabel('analysed')
  if (summary?.source === 'estimated') addLabel('estimatedUnits')
  if (strategies.length > 0) addLabel('opening', strategies[0][0])
  for (const [name] of strategies) addLabel('strategy', name)
  for (const [kind, group] of Map.groupBy(findings, (finding) => finding.kind))
    addLabel(
      'finding',
      kind,
      group.reduce((sum, { impact }) => sum + (impact ?? 0), 0),
    )
  return labels
}
