import { listUnitSpans, type UnitSpan } from '../../economy/unit-spans.ts'
import { getDistance, TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import { areEnemies, type Player, type ReplayInfo } from '../../model/replay-info.ts'
import type { GameRules } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'
import type { GameReconstruction } from '../../tracking/game-reconstruction.ts'
import type { BuildLocation, BuildStep } from './strategy-rules.ts'

export interface ReconstructedGame {
  readonly info: ReplayInfo
  readonly rules: GameRules
  readonly reconstruction: GameReconstruction
}

/** From a start location, this covers the main, the natural and a wall in front of it. */
const HOME_RADIUS_PIXELS = 48 * TILE_SIZE
const EXPANSION_RADIUS_PIXELS = 20 * TILE_SIZE

function classifyLocation(
  players: readonly Player[],
  player: Player,
  spans: readonly UnitSpan[],
  { position, frame }: UnitSpan,
): BuildLocation {
  const getStartDistance = (isIncluded: (other: Player) => boolean): number =>
    Math.min(
      ...players.flatMap((other) => (other.start && isIncluded(other) ? getDistance(other.start, position) : [])),
    )
  const ownDistance = getStartDistance(({ team }) => team === player.team)
  if (ownDistance === Infinity) return 'home'
  if (getStartDistance((other) => areEnemies(player, other)) < Math.min(ownDistance, HOME_RADIUS_PIXELS))
    return 'enemyBase'
  const isNear = (other: Pixel): boolean => getDistance(other, position) <= EXPANSION_RADIUS_PIXELS
  const isAtExpansion = spans.some(
    (span) => span.frame <= frame && hasTrait(span.type, 'townHall') && isNear(span.position),
  )
  return ownDistance <= HOME_RADIUS_PIXELS || isAtExpansion ? 'home' : 'proxy'
}

/** Returns the player's build order as steps. Omits a building that was removed before it was half built. */
export function listBuildSteps({ info, rules, reconstruction }: ReconstructedGame, player: Player): BuildStep[] {
  const { tracks, buildOrder } = reconstruction
  const spans = listUnitSpans(tracks, rules, player.slot).filter(({ type }) => hasTrait(type, 'building'))
  const spansByStart = Map.groupBy(spans, ({ type, frame }) => `${type.id} ${frame}`)
  return buildOrder.flatMap(({ slot, frame, kind, id, supply }): BuildStep | [] => {
    if (slot !== player.slot) return []
    const step = { seconds: frame / (rules.framesPerRealSecond ?? rules.framesPerSecond), supply }
    if (kind === 'upgrade' || kind === 'tech') {
      const research = rules[`${kind}s`].find((candidate) => candidate.id === id)
      return research ? { ...step, name: research.name } : []
    }
    const { label: name, buildFrames } = rules.units[id]
    const span = spansByStart.get(`${id} ${frame}`)?.shift()
    if (!span) return { ...step, name }
    const isAbandoned = !span.isCompleted && tracks.death[span.unit] < Math.min(frame + buildFrames / 2, tracks.frames)
    return isAbandoned ? [] : { ...step, name, location: classifyLocation(info.players, player, spans, span) }
  })
}
