// What the opponent report needs of one game. Plain data, so that it can be cached. Unit types are names and times are
// clock seconds, because the games of one report can differ in version.
import { listUnitSpans } from '../economy/unit-spans.ts'
import type { GameAnalysis } from '../game-analysis.ts'
import type { Pixel } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import { areEnemies } from '../model/replay-info.ts'
import { hasTrait } from '../model/unit-types.ts'
import { getSampleBefore, secondsToFrames } from '../review/samples.ts'
import { listBuildSteps } from '../review/strategies/build-steps.ts'
import { listStrategies } from '../review/strategies/strategies.ts'
import { isActive } from '../combat/damage.ts'
import { getPlayer } from '../model/sides.ts'
import { findApproaches, type Approach } from './approaches.ts'
import type { OpeningSample } from './opening-signs.ts'

/** The time at which the defenses are sampled: about when a first drop lands. */
export const DEFENSE_SECONDS = 8 * 60

export interface Defender {
  readonly unit: string
  readonly position: Pixel
}

export interface OpponentGame extends OpeningSample {
  readonly source: Match['tracks']['source']
  readonly start: Pixel
  readonly enemyStart: Pixel
  readonly approaches: readonly Approach[]
  /** The units and buildings that can shoot air units at `DEFENSE_SECONDS`. Null if the game ended earlier. */
  readonly defenders: readonly Defender[] | null
}

function listDefenders(match: Match, slot: number): Defender[] | null {
  const frame = secondsToFrames(match, DEFENSE_SECONDS)
  if (frame > match.tracks.frames) return null
  const { owner, type, flags, x, y } = getSampleBefore(match, frame + 1)
  return [...owner.keys()]
    .filter((row) => owner[row] === slot && isActive(flags[row]) && match.rules.units[type[row]].airWeapon)
    .map((row) => ({ unit: match.rules.units[type[row]].name, position: [x[row], y[row]] }))
}

/** Returns null if the units or the start of the player in `slot`, or their enemy's start, are unknown. */
export function extractOpponentGame(analysis: GameAnalysis, slot: number): OpponentGame | null {
  const { match, rules, reconstruction } = analysis
  const player = getPlayer(match, slot)
  const enemyStart = match.players.find((other) => areEnemies(player, other))?.start
  if (!player.start || !enemyStart || reconstruction.untracked.some((other) => other.slot === slot)) return null
  const buildings = listBuildSteps(analysis, player).flatMap(({ name, seconds, location }) =>
    location
      ? { name, location, frame: Math.round(seconds * (rules.framesPerRealSecond ?? rules.framesPerSecond)) }
      : [],
  )
  const proxies = listUnitSpans(match.tracks, rules, slot).filter(
    ({ type, frame }) =>
      !hasTrait(type, 'refinery') &&
      buildings.some((step) => step.location !== 'home' && step.frame === frame && step.name === type.label),
  )
  return {
    source: match.tracks.source,
    start: player.start,
    enemyStart,
    opening: listStrategies(analysis, slot).at(0) ?? '',
    durationSeconds: match.tracks.frames / rules.framesPerSecond,
    buildings: buildings
      .filter(({ location }) => location === 'home')
      .map(({ name, frame }) => [name, frame / rules.framesPerSecond]),
    approaches: findApproaches(match, slot, proxies),
    defenders: listDefenders(match, slot),
  }
}
