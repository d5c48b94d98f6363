import { getGameAdapter } from '../../games/registry.ts'
import type { Frame } from '../../grid/coordinates.ts'
import { areEnemies } from '../../model/replay-info.ts'
import { listBuildSteps, type ReconstructedGame } from './build-steps.ts'
import { findStrategy } from './strategy-rules.ts'

/**
 * Names the opening of the player in `slot`, then the plans that followed it. An opening that no rule covers is named
 * by its buildings, as in `Player.opener`. `frame` is that of the step that completes the strategy. Empty for an observer.
 */
export function listTimedStrategies(game: ReconstructedGame, slot: number): { name: string; frame: Frame }[] {
  const { info, rules } = game
  const player = info.players.find((candidate) => candidate.slot === slot && !candidate.observer)
  if (!player) return []
  const steps = listBuildSteps(game, player)
  const enemyRaces = info.players.filter((other) => areEnemies(player, other)).map(({ race }) => race)
  const unnamedOpening = {
    name: player.opener.buildings,
    seconds: steps.find(({ location }) => location)?.seconds ?? 0,
  }
  const [opening = unnamedOpening, ...plans] = Object.values(getGameAdapter(info).strategyRules[player.race]).map(
    (group) => findStrategy(group, steps, enemyRaces),
  )
  const strategies = [opening, ...plans].flatMap((strategy) => (strategy?.name ? strategy : []))
  return [...Map.groupBy(strategies, ({ name }) => name)].map(([name, [{ seconds }]]) => ({
    name,
    frame: Math.round(seconds * (rules.framesPerRealSecond ?? rules.framesPerSecond)),
  }))
}

export const listStrategies = (game: ReconstructedGame, slot: number): string[] =>
  listTimedStrategies(game, slot).map(({ name }) => name)
