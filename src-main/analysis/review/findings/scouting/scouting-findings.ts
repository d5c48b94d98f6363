// Finds the lost battles that began with something that the player had not seen and could have.
import type { Match } from '../../../model/match.ts'
import { describeClock } from '../../../model/message-params.ts'
import { createMessage, joinSentences } from '../../../model/message.ts'
import type { GameRules, UnitType } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { describeForce } from '../../describe-units.ts'
import { hasRecordedDeaths } from '../../fights/losses.ts'
import { isSeenInTime, type ScoutingItem } from '../../review.ts'
import { secondsToFrames } from '../../samples.ts'
import { estimateLossProbability } from '../battles/battle-findings.ts'
import { createBattleOutcome, type Battle } from '../battles/battles.ts'
import { listTypes, sumValues, type Combatant } from '../battles/forces.ts'
import { createCircleMark, createPathMark } from '../marks.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import { listUnlockedTypes } from './scouting-items.ts'
import { planScoutingRoute } from './scouting-routes.ts'
import { findSightingFrame } from './sightings.ts'

/** The fraction of a lost battle that is attributed to not having seen it coming. */
const IMPACT_FRACTION_BY_KIND = { proxy: 0.7, tech: 0.55, attack: 0.4, expansion: 0 }
/** Later, a player must expect every tech, and an attack at any time. */
const MAX_SURPRISE_SECONDS = 10 * 60
/** A building explains a battle that starts at most this long after its deadline. */
const MAX_DELAY_SECONDS = 150
/** Units that the player had seen this long before the battle are no surprise. */
const WARNING_SECONDS = 40
const MIN_SURPRISE_FRACTION = 0.4
/** Estimated tracks date a sighting, and the battle that sets an attack's deadline, to within this. */
const TIMING_ERROR_SECONDS = 5
/** How often a plan that is unseen in estimated tracks was really unseen. */
const ESTIMATED_UNSEEN_PROBABILITY = 0.85

/** Whether nearly every game has `building`, because two or more other buildings need it and it unlocks no flyer. */
const isPredictable = ({ units }: GameRules, building: number): boolean =>
  !units.some((type) => type.builtBy === building && hasTrait(type, 'flyer')) &&
  units.filter(
    (type) =>
      hasTrait(type, 'building') &&
      hasTrait(type, 'playable') &&
      !hasTrait(type, 'addon') &&
      type.requires.includes(building),
  ).length >= 2

const needsPreparation = (type: UnitType): boolean =>
  type.groundWeapon !== null &&
  (['flyer', 'cloaked', 'attacksOnlyBurrowed', 'suicide'] as const).some((trait) => hasTrait(type, trait))

/** Whether `building` is a choice, and unlocks a unit that needs a prepared answer, such as anti-air or detection. */
export const isDangerousTech = ({ rules }: Match, building: number): boolean =>
  !isPredictable(rules, building) && listUnlockedTypes(rules, building).some(needsPreparation)

/** Returns the enemies in `battle` that `item` would have warned of; none if it does not explain the battle. */
function listSurpriseUnits({ match, player }: PlayerContext, item: ScoutingItem, battle: Battle): readonly Combatant[] {
  const delayFrames = battle.frame - item.deadlineFrame
  if (item.kind === 'expansion' || delayFrames < 0) return []
  // An army that arrives sooner than a warning could help was no matter of scouting.
  if (item.kind === 'attack')
    return battle.isAtHome &&
      item.deadlineFrame > item.frame &&
      item.frame <= secondsToFrames(match, MAX_SURPRISE_SECONDS) &&
      delayFrames <= secondsToFrames(match, 16)
      ? battle.enemyForce
      : []
  const warningFrame = battle.frame - secondsToFrames(match, WARNING_SECONDS)
  if (
    delayFrames > secondsToFrames(match, MAX_DELAY_SECONDS) ||
    item.frame > secondsToFrames(match, MAX_SURPRISE_SECONDS) ||
    (item.seenFrame ?? Infinity) <= warningFrame
  )
    return []
  if (item.kind === 'proxy') return battle.isAtHome ? battle.enemyForce : []
  if (isPredictable(match.rules, item.type)) return []
  const unlockedTypes = new Set(listUnlockedTypes(match.rules, item.type).map(({ id }) => id))
  const units = battle.enemyForce.filter(({ type }) => unlockedTypes.has(type))
  if (sumValues(units) < MIN_SURPRISE_FRACTION * sumValues(battle.enemyForce)) return []
  const seenFrame = findSightingFrame(match, player.slot, {
    frame: item.frame,
    endFrame: warningFrame,
    units: [...match.tracks.owner.keys()].filter((unit) => match.tracks.owner[unit] === item.owner),
    getWeight: (_, type) => +unlockedTypes.has(type),
  })
  return seenFrame === null ? units : []
}

/**
 * Returns a finding for each of `lostBattles` that one of `items` explains, if a scout could have seen that item in
 * time. Each item explains one battle.
 */
export function findScoutingFindings(
  context: PlayerContext,
  items: readonly ScoutingItem[],
  lostBattles: readonly Battle[],
): Map<Battle, FindingCandidate> {
  const { match, planner, player } = context
  const marginFrames = match.tracks.source === 'exact' ? 0 : secondsToFrames(match, TIMING_ERROR_SECONDS)
  const isClearlyLate = (item: ScoutingItem): boolean =>
    !isSeenInTime({ ...item, deadlineFrame: item.deadlineFrame + marginFrames })
  const unseenItems = new Set(
    items.filter(isClearlyLate).sort((a, b) => IMPACT_FRACTION_BY_KIND[b.kind] - IMPACT_FRACTION_BY_KIND[a.kind]),
  )
  const findings = new Map<Battle, FindingCandidate>()
  for (const battle of lostBattles) {
    for (const item of unseenItems) {
      const units = listSurpriseUnits(context, item, battle)
      if (units.length === 0) continue
      unseenItems.delete(item)
      const route = planScoutingRoute(match, planner, player.slot, item)
      if (!route) continue
      const cost = battle.lostValue - battle.killedValue
      const isSeen = item.seenFrame !== null
      findings.set(battle, {
        kind: 'scouting',
        frame: route.departureFrame,
        endFrame: battle.frame,
        position: item.position,
        cost,
        impactFraction: IMPACT_FRACTION_BY_KIND[item.kind],
        probability:
          estimateLossProbability(match, battle) *
          (match.tracks.source === 'exact' ? 1 : hasRecordedDeaths(match) ? 0.8 : ESTIMATED_UNSEEN_PROBABILITY),
        title: createMessage('finding.scoutingTitle', {
          kind: item.kind,
          unit: { unit: match.rules.units[item.type].label },
        }),
        message: joinSentences(
          createMessage('finding.scouting', {
            player: player.name,
            name: item.name,
            isAttack: item.kind === 'attack',
            time: describeClock(match.rules, item.frame),
            isSeen,
            seenTime: describeClock(match.rules, item.seenFrame ?? 0),
          }),
          createMessage('finding.scoutingResult', {
            isAttack: item.kind === 'attack',
            isAtHome: battle.isAtHome,
            enemies: describeForce(match, listTypes(units)),
            time: describeClock(match.rules, battle.frame),
            cost: Math.round(cost),
          }),
        ),
        advice: route.message,
        metrics: {
          startFrame: item.frame,
          ...(item.seenFrame !== null && { seenFrame: item.seenFrame }),
          scoutType: route.unit,
          arrivalFrame: route.arrivalFrame,
        },
        marks: [
          createCircleMark('problem', item.position, 128, createMessage('mark.unseen', { name: item.name })),
          createPathMark(
            'advice',
            route.waypoints,
            route.unit,
            createMessage('mark.scout', { unit: { unit: match.rules.units[route.unit].label } }),
          ),
        ],
        counterfactuals: [createBattleOutcome(match, battle)],
      })
      break
    }
  }
  return findings
}
