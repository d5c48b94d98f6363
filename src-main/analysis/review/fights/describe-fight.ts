import type { Match } from '../../model/match.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getDistance } from '../../grid/coordinates.ts'
import { FIGHT_RADIUS_PIXELS, type Fight } from './fights.ts'
import { hasRecordedDeaths, sumLossValues, type Loss } from './losses.ts'
import type { MomentCandidate } from '../moment.ts'
import { describeLocation } from '../locations.ts'
import { secondsToFrames } from '../samples.ts'
import { describeForce, getPlayerName } from '../describe-units.ts'
import { sumUnitValues } from '../../model/unit-value.ts'
import { createMessage, joinSentences, type Message, type MessageParam } from '../../model/message.ts'

/** In minerals plus gas. If the attacking force is worth more, the raid is only part of a larger attack. */
const MAX_RAID_VALUE = 2000
/** A side has lost the fight if its losses are at least this multiple of the other side's. */
const DECISIVE_LOSS_RATIO = 2

export interface FightSide {
  readonly slots: readonly number[]
  /** The types of the side's army units and armed buildings in the fight. */
  readonly unitTypes: readonly number[]
  readonly losses: readonly Loss[]
}

/**
 * Describes a fight. `sides` is `[attackers, defenders]`; `isRepeat` adds "again" after the location.
 */
export function describeFight(
  match: Match,
  fight: Fight,
  sides: readonly FightSide[],
  raids: readonly MomentCandidate[],
  isRepeat: boolean,
): Message {
  return joinSentences(describeEngagement(match, fight, sides, raids, isRepeat), describeOutcome(match, sides))
}

const listPlayerNames = (match: Match, { slots }: FightSide): string[] =>
  slots.toSorted((a, b) => a - b).map((slot) => getPlayerName(match, slot))

function describeEngagement(
  match: Match,
  fight: Fight,
  [attackers, defenders]: readonly FightSide[],
  raids: readonly MomentCandidate[],
  isRepeat: boolean,
): Message {
  const { position, frame } = fight
  const { preposition, name, phrase, ownerSlot } = describeLocation(match, position, frame, attackers.slots[0])
  const defendingForce = describeForce(match, defenders.unitTypes)
  const params = {
    attackers: listPlayerNames(match, attackers),
    attackerCount: attackers.slots.length,
    attackingForce: describeForce(match, attackers.unitTypes),
    defenders: listPlayerNames(match, defenders),
    defendingForce,
    isOpposed: defendingForce.length > 0,
    place: name,
    location: phrase,
    isRepeat,
  }
  if (ownerSlot === null || preposition === 'outside' || !defenders.slots.includes(ownerSlot)) {
    const isNamedByLocation = defenders.slots.every((slot) => slot === ownerSlot)
    return createMessage(isNamedByLocation ? 'fight.engagesAtBase' : 'fight.engagesPlayers', params)
  }

  const workerLosses = defenders.losses.filter(({ type }) => hasTrait(match.rules.units[type], 'worker'))
  const isWorkerHarassment =
    workerLosses.length >= 3 && sumLossValues(workerLosses) >= sumLossValues(defenders.losses) / 2
  const raid = raids.find(
    (raid) =>
      raid.player === attackers.slots[0] &&
      frame >= raid.frame &&
      frame <= raid.endFrame + secondsToFrames(match, 10) &&
      getDistance(raid.position, position) <= FIGHT_RADIUS_PIXELS,
  )
  if (raid && sumUnitValues(match, attackers.unitTypes) <= MAX_RAID_VALUE) {
    return createMessage(
      isWorkerHarassment
        ? 'fight.raidHitsWorkers'
        : params.isOpposed
          ? 'fight.raidMeetsDefenders'
          : 'fight.raidUnopposed',
      { player: getPlayerName(match, raid.player), raidKind: raid.kind, defendingForce, location: phrase },
    )
  }
  return createMessage(isWorkerHarassment ? 'fight.hitsWorkers' : 'fight.attacksBase', params)
}

/**
 * Lists both sides' losses. Without recorded deaths, only names the probable loser, and only at `DECISIVE_LOSS_RATIO`
 * or above.
 */
function describeOutcome(match: Match, sides: readonly FightSide[]): Message | null {
  const [loser, winner] = sides.toSorted((a, b) => sumLossValues(b.losses) - sumLossValues(a.losses))
  const [losers, loserCount] = [listPlayerNames(match, loser), loser.slots.length]
  if (!hasRecordedDeaths(match))
    return sumLossValues(loser.losses) >= DECISIVE_LOSS_RATIO * sumLossValues(winner.losses)
      ? createMessage('fight.probableLoser', { losers, loserCount })
      : null
  const describeLosses = ({ losses }: FightSide): MessageParam => {
    const force = describeForce(
      match,
      losses.map(({ type }) => type),
    )
    return force.length > 0 ? force : createMessage('fight.noLosses')
  }
  return createMessage('fight.losses', {
    losers,
    loserCount,
    loserLosses: describeLosses(loser),
    winners: listPlayerNames(match, winner),
    winnerLosses: describeLosses(winner),
  })
}
