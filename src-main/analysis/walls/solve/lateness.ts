import { isSameTile } from '../../grid/coordinates.ts'
import { createMessage, joinSentences, type Message } from '../../model/message.ts'
import { describeClock } from '../../model/message-params.ts'
import type { GameRules } from '../../model/rules.ts'
import { describeUnitList } from '../check/gaps.ts'
import { isLowered } from '../piece-types.ts'
import type { BuildingSet } from '../wall-rules.ts'
import type { LatenessEstimate, PlayerSituation, Wall, WallContext, WallTiming, Building } from '../wall.ts'

/**
 * Compares `completed` with this game's first enemy and the earliest rush and all-in. The first of these that exists
 * decides `tooLate`, and the message names each one that contradicts that verdict.
 */
function compareWithArrivals(
  rules: GameRules,
  { completed, rushes }: WallTiming,
  { firstEnemy }: PlayerSituation,
): Pick<LatenessEstimate, 'tooLate' | 'message'> {
  const arrivals = Object.entries({
    enemy: firstEnemy ?? Infinity,
    rush: Math.min(...rushes.map(({ arrives }) => arrives)),
    allIn: Math.min(...rushes.map(({ allIn }) => allIn)),
  }).filter(([, frame]) => frame < Infinity)
  const [met, missed] = [true, false].map((isMet) =>
    arrivals
      .filter(([, frame]) => completed <= frame === isMet)
      .map(([kind, frame]): Message =>
        createMessage('wallSearch.arrival', { kind, time: describeClock(rules, frame) }),
      ),
  )
  const tooLate = arrivals.length > 0 && completed > arrivals[0][1]
  const params = { time: describeClock(rules, completed), met, missed, metCount: met.length }
  const code = tooLate ? 'wallSearch.tooLate' : missed.length ? 'wallSearch.partlyInTime' : 'wallSearch.inTime'
  return { tooLate, message: createMessage(code, params) }
}

/**
 * Estimates whether a wall can be completed before the enemy arrives, and lists the buildings of `buildingSet` that the
 * player has placed elsewhere.
 */
export function estimateLateness(
  { rules, start }: WallContext,
  buildingSet: BuildingSet,
  situation: PlayerSituation,
  { buildings, timing }: Pick<Wall, 'buildings' | 'timing'>,
): LatenessEstimate {
  const isInWall = ({ tile }: Building): boolean => buildings.some((piece) => isSameTile(piece.tile, tile))
  const elsewhere = situation.standing.filter(
    (building) => buildingSet.includes(building.type) && !isSameTile(building.tile, start) && !isInWall(building),
  )
  const loweredCount = situation.standing.filter((building) => isInWall(building) && isLowered(rules, building)).length
  const raiseNote = loweredCount > 0 && createMessage('wallSearch.raiseDepots', { count: loweredCount })
  if (timing.completed <= situation.frame) {
    const message = joinSentences(createMessage('wallSearch.alreadyStanding'), raiseNote)
    return { source: 'estimated', tooLate: false, elsewhere, message }
  }

  const { tooLate, message: verdict } = compareWithArrivals(rules, timing, situation)
  const misplacedTypes = [...new Set(elsewhere.map(({ type }) => type))].filter((type) =>
    buildings.some((piece) => !piece.standing && piece.type === type),
  )
  const message = joinSentences(
    verdict,
    misplacedTypes.length > 0 &&
      createMessage('wallSearch.builtElsewhere', {
        units: describeUnitList(rules, misplacedTypes),
        count: misplacedTypes.length,
      }),
    raiseNote,
  )
  return { source: 'estimated', tooLate, elsewhere, message }
}
