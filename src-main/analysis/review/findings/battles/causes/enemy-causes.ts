// The causes of a lost battle that lie in a kind of enemy: cloaked, flying, sieged, casting, mined or deadly for its cost.
import { isActive } from '../../../../combat/damage.ts'
import { listUnitSpans } from '../../../../economy/unit-spans.ts'
import { getDistance } from '../../../../grid/coordinates.ts'
import { createMessage } from '../../../../model/message.ts'
import { ENEMY, getSides } from '../../../../model/sides.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { getUnitPosition } from '../../../../tracking/snapshot.ts'
import { findLatestEvent } from '../../../../tracking/timeline.ts'
import { CLOAKED } from '../../../../tracking/unit-tracks.ts'
import { listSightSources } from '../../../../vision/sight-sources.ts'
import { describeForce } from '../../../describe-units.ts'
import { hasRecordedDeaths } from '../../../fights/losses.ts'
import { getSampleBefore } from '../../../samples.ts'
import { roundToStep } from '../../economy/sample-ranges.ts'
import { createCircleMark } from '../../marks.ts'
import { markRetreat } from '../battle-paths.ts'
import { findDensestPosition, listTypes, selectByType, sumValues } from '../forces.ts'
import type { Explainer } from './explanation.ts'

/** A kind of enemy explains a loss only if it is at least this fraction of the enemy force's value. */
const MIN_ENEMY_FRACTION = 0.35
const MIN_CLOAKED_FRACTION = 0.2
const DETECTOR_RADIUS_PIXELS = 448
const SPELL_RADIUS_PIXELS = 512
/** The losses that one cast can account for, in minerals plus gas. */
const VALUE_PER_CAST = 400
/** How close a mine's death is to its victim's: its trigger range plus its splash, and a state file's interval. */
const MINE_VICTIM = { maxDistancePixels: 160, maxSeconds: 2 }
/** A key unit kills this fraction of the losses, and this multiple of its fraction of the enemy force's value. */
const KEY_UNIT = { minKilledFraction: 0.5, minRatio: 2, maxCount: 4 }

export const explainNoDetection: Explainer = ({ match, player }, { frame, endFrame, position, enemyForce }) => {
  const { units } = match.rules
  const cloakedForce = enemyForce.filter(
    ({ type, flags }) =>
      (units[type].groundWeapon ?? units[type].airWeapon) &&
      (flags & CLOAKED || hasTrait(units[type], 'cloaked') || hasTrait(units[type], 'attacksOnlyBurrowed')),
  )
  if (sumValues(cloakedForce) <= MIN_CLOAKED_FRACTION * sumValues(enemyForce)) return null
  const sourceSlots = findLatestEvent(listSightSources(match, player.slot), frame)?.slots ?? []
  const hasDetector = [frame, (frame + endFrame) / 2, endFrame].some((sampleFrame) => {
    const { owner, type, flags, x, y, radius } = getSampleBefore(match, sampleFrame + 1)
    return owner.some(
      (slot, row) =>
        sourceSlots.includes(slot) &&
        units[type[row]].detection > 0 &&
        isActive(flags[row]) &&
        getDistance([x[row], y[row]], position) <= DETECTOR_RADIUS_PIXELS + radius[row],
    )
  })
  const hasScanned = match.casts?.some(
    (cast) =>
      cast.spell.effect.kind === 'scan' &&
      sourceSlots.includes(cast.owner) &&
      cast.frame <= endFrame &&
      cast.endFrame >= frame &&
      getDistance(cast.position ?? position, position) <= 2 * DETECTOR_RADIUS_PIXELS,
  )
  // A mobile detector gets few commands, so an estimate from commands alone knows neither where it is nor when it died.
  const canHaveDetector =
    !hasRecordedDeaths(match) &&
    listUnitSpans(match.tracks, match.rules, player.slot).some(
      (span) => span.frame <= endFrame && span.isCompleted && span.type.detection > 0 && span.type.speed > 0,
    )
  if (hasDetector || hasScanned || canHaveDetector) return null
  const enemies = describeForce(match, listTypes(cloakedForce))
  return {
    cause: 'noDetection',
    title: createMessage('finding.noDetectionTitle'),
    message: createMessage('finding.noDetection', { enemies }),
    advice: createMessage('advice.detect', { race: player.race }),
    marks: [
      createCircleMark('problem', findDensestPosition(cloakedForce), 96, createMessage('mark.undetected', { enemies })),
    ],
  }
}

export const explainNoAntiAir: Explainer = ({ match }, { force, enemyForce }) => {
  const flyers = selectByType(
    match,
    enemyForce,
    (type) => hasTrait(type, 'flyer') && (type.groundWeapon ?? type.airWeapon) !== null,
  )
  const antiAirValue = sumValues(selectByType(match, force, (type) => type.airWeapon !== null))
  if (
    2 * sumValues(flyers) <= sumValues(enemyForce) ||
    2 * antiAirValue >= Math.min(sumValues(force), sumValues(flyers))
  )
    return null
  const enemies = describeForce(match, listTypes(flyers))
  return {
    cause: 'noAntiAir',
    title: createMessage('finding.cannotHitAirTitle'),
    message: createMessage('finding.cannotHitAir', {
      percent: roundToStep(100 - (100 * antiAirValue) / sumValues(force), 5),
      enemies,
    }),
    advice: createMessage('advice.addAntiAir'),
    marks: [
      createCircleMark('problem', findDensestPosition(flyers), 128, createMessage('mark.force', { force: enemies })),
    ],
  }
}

export const explainSiege: Explainer = (context, battle) => {
  const { match } = context
  const { enemyForce, isAtHome } = battle
  const siegeForce = selectByType(
    match,
    enemyForce,
    (type) =>
      type.groundWeapon !== null &&
      // A summoned turret is placed during the fight, not before it.
      (hasTrait(type, 'playable') || !hasTrait(type, 'building')) &&
      (type.speed === 0 || hasTrait(type, 'building') || hasTrait(type, 'attacksOnlyBurrowed')),
  )
  if (sumValues(siegeForce) <= MIN_ENEMY_FRACTION * sumValues(enemyForce)) return null
  const enemies = describeForce(match, listTypes(siegeForce))
  return {
    cause: 'siege',
    title: createMessage('finding.siegeTitle', { isAtHome }),
    message: createMessage('finding.siege', { enemies }),
    advice: createMessage(
      isAtHome
        ? siegeForce.every(({ type }) => hasTrait(match.rules.units[type], 'building'))
          ? 'advice.stopBuildingRush'
          : 'advice.meetSiegeEarly'
        : 'advice.avoidSiege',
    ),
    marks: [
      createCircleMark(
        'problem',
        findDensestPosition(siegeForce),
        224,
        createMessage('mark.force', { force: enemies }),
      ),
    ],
    markAdvice: () => markRetreat(context, battle),
  }
}

/** Casts are recorded commands, so unlike estimated deaths they are reliable evidence. */
export const explainSpells: Explainer = ({ match, player }, { frame, endFrame, position, lostValue }) => {
  const sides = getSides(match, player.slot)
  const casts = (match.casts ?? []).filter(
    (cast) =>
      sides[cast.owner] === ENEMY &&
      ['damage', 'dodge', 'disarm'].includes(cast.spell.effect.kind) &&
      cast.frame <= endFrame &&
      cast.endFrame >= frame &&
      cast.position !== null &&
      getDistance(cast.position, position) <= SPELL_RADIUS_PIXELS,
  )
  if (casts.length * VALUE_PER_CAST <= 0.3 * lostValue) return null
  const [mainCasts] = [...Map.groupBy(casts, (cast) => cast.spell.id).values()].sort((a, b) => b.length - a.length)
  const spell = createMessage('finding.spellName', { spell: mainCasts[0].spell.id })
  return {
    cause: 'spells',
    title: createMessage('finding.spellsTitle', { spell }),
    message: createMessage('finding.spells', { spell, count: mainCasts.length }),
    advice: createMessage('advice.dodge', { spell }),
    marks: mainCasts
      .slice(0, 3)
      .flatMap((cast) => (cast.position ? createCircleMark('problem', cast.position, 64, spell) : [])),
  }
}

/**
 * A mine is no combatant, and dies when it detonates. So its victims are the losses beside it at its death. Estimated
 * deaths are too imprecise for that.
 */
export const explainMines: Explainer = ({ match, player }, { frame, endFrame, losses, lostValue }) => {
  if (!hasRecordedDeaths(match)) return null
  const { rules, tracks } = match
  const sides = getSides(match, player.slot)
  const marginFrames = MINE_VICTIM.maxSeconds * rules.framesPerSecond
  const detonations = [...tracks.death.keys()]
    .filter((unit) => tracks.death[unit] >= frame && tracks.death[unit] <= endFrame + marginFrames)
    .filter(
      (unit) =>
        sides[tracks.owner[unit]] === ENEMY && hasTrait(rules.units[tracks.keyType[tracks.firstKey[unit]]], 'mine'),
    )
    .map((unit) => ({ frame: tracks.death[unit], position: getUnitPosition(tracks, unit, tracks.death[unit]) }))
  const victims = losses.filter(
    (loss) =>
      !hasTrait(rules.units[loss.type], 'flyer') &&
      detonations.some(
        (detonation) =>
          Math.abs(detonation.frame - loss.frame) <= marginFrames &&
          getDistance(detonation.position, loss.position) <= MINE_VICTIM.maxDistancePixels,
      ),
  )
  if (sumValues(victims) <= MIN_ENEMY_FRACTION * lostValue) return null
  const title = createMessage('finding.minesTitle')
  return {
    cause: 'mines',
    title,
    message: createMessage('finding.mines', { victims: describeForce(match, listTypes(victims)) }),
    advice: createMessage('advice.clearMines'),
    marks: [createCircleMark('problem', findDensestPosition(victims), 128, title)],
  }
}

/** Finds a small part of the enemy force, such as its Disruptors, that killed most of the losses. Needs recorded killers. */
export const explainKeyUnit: Explainer = (context, battle) => {
  const { match } = context
  const { losses, lostValue, enemyForce } = battle
  if (!match.tracks.hasRecordedLifecycles) return null
  const keyForce = [...Map.groupBy(enemyForce, ({ type }) => type).values()].find((group) => {
    const units = new Set(group.map(({ unit }) => unit))
    const killedFraction = sumValues(losses.filter(({ unit }) => units.has(match.tracks.killer[unit]))) / lostValue
    return (
      group.length <= KEY_UNIT.maxCount &&
      killedFraction >=
        Math.max(KEY_UNIT.minKilledFraction, (KEY_UNIT.minRatio * sumValues(group)) / sumValues(enemyForce))
    )
  })
  if (!keyForce || explainSiege(context, battle)) return null
  const [enemies] = describeForce(match, listTypes(keyForce))
  return {
    cause: 'keyUnit',
    title: createMessage('finding.keyUnitTitle', { enemies }),
    message: createMessage('finding.keyUnit', { enemies }),
    advice: createMessage('advice.targetKeyUnit', { unit: { unit: enemies.unit } }),
    marks: [
      createCircleMark('problem', findDensestPosition(keyForce), 96, createMessage('mark.force', { force: enemies })),
    ],
  }
}
