// Fight or retreat: fighting is valued by the battle that followed, and retreating by the planner's route home.
import type { GameAnalysis } from '../game-analysis.ts'
import { getDistance, type Frame, type Pixel } from '../grid/coordinates.ts'
import { createMessage } from '../model/message.ts'
import type { DrillOfKind } from '../model/notes/drill-schemas.ts'
import { canPlanRoutes } from '../model/placeholder-map.ts'
import { findUnitType } from '../model/unit-types.ts'
import { getUnitValue } from '../model/unit-value.ts'
import { getActiveBaseOwnerships } from '../review/bases/base-ownership.ts'
import type { Battle } from '../review/findings/battles/battles.ts'
import { selectMainUnits, sumValues } from '../review/findings/battles/forces.ts'
import { roundToStep } from '../review/findings/economy/sample-ranges.ts'
import { secondsToFrames } from '../review/samples.ts'
import type { Route } from '../routes/route.ts'
import { getUnitPosition, isAliveAtFrame } from '../tracking/snapshot.ts'
import type { DrillOutcome, DrillResult } from './drill-result.ts'
import { createDrillViewpoint } from './drill-viewpoint.ts'

type FightDrill = DrillOfKind<'fight'>

/** Relative to the battle's start. The game pauses at the first of these at which both armies can be assessed. */
const PAUSE_OFFSET_SECONDS = [-4, -2, 0, 2, 4]
/** The fraction of each side's value that must be near the battle at the pause, and known to the player. */
const MIN_PRESENT_FRACTION = 0.6
const PRESENCE_RADIUS_PIXELS = 900
/** In minerals plus gas, and as a fraction of the army. A closer choice has no right answer. */
const MIN_MARGIN = { value: 200, armyFraction: 0.25 }

/** A win against less than this fraction of the army's value was never in question. */
const MIN_ENEMY_FRACTION = 0.4

/** Returns the safest route home, and its expected loss in minerals plus gas. */
function planRetreat({ match, planner }: GameAnalysis, drill: FightDrill): { route: Route; lostValue: number } {
  const type = findUnitType(match.rules, drill.unit)
  const { from, home: to, frame, player, armyValue } = drill
  const route = planner.planRoute({ from, to, unit: type.id, viewpoint: { frame, player }, frozen: true })
  const damageValue = (route.exposure / (type.hp + type.shields)) * getUnitValue(match, type)
  return { route, lostValue: route.status === 'complete' ? Math.min(armyValue, damageValue) : armyValue }
}

function createDrillAtFrame(analysis: GameAnalysis, player: number, battle: Battle, frame: Frame): FightDrill | null {
  const { match, rules, vision } = analysis
  const isNearBattle = ({ position }: { position: Pixel }): boolean =>
    getDistance(position, battle.position) <= PRESENCE_RADIUS_PIXELS
  const knownUnits = new Set(
    vision
      .getKnownEnemies(createDrillViewpoint({ frame, player }))
      .filter(isNearBattle)
      .map(({ unit }) => unit),
  )
  const knownValue = sumValues(battle.enemyForce.filter(({ unit }) => knownUnits.has(unit)))
  const army = battle.force
    .filter(({ unit }) => isAliveAtFrame(match.tracks, unit, frame))
    .map((combatant) => ({ ...combatant, position: getUnitPosition(match.tracks, combatant.unit, frame) }))
    .filter(isNearBattle)
  const armyValue = sumValues(army)
  if (knownValue <= MIN_PRESENT_FRACTION * sumValues(battle.enemyForce)) return null
  if (armyValue <= MIN_PRESENT_FRACTION * sumValues(battle.force)) return null

  const mainUnits = selectMainUnits(match, army)
  const compareByDistance = (a: Pixel, b: Pixel): number =>
    getDistance(a, battle.position) - getDistance(b, battle.position)
  const home = getActiveBaseOwnerships(match, frame)
    .flatMap((ownership) => (ownership.player === player ? [ownership.base.position] : []))
    .sort(compareByDistance)
    .at(0)
  if (mainUnits.length === 0 || !home || !canPlanRoutes(match.terrain.map, rules.units[mainUnits[0].type])) return null
  const { position, lostValue, killedValue } = battle
  return {
    id: `fight-${player}-${frame}`,
    kind: 'fight',
    frame,
    player,
    unit: rules.units[mainUnits[0].type].name,
    from: mainUnits.map((unit) => unit.position).sort(compareByDistance)[mainUnits.length >> 1],
    armyValue,
    position,
    home,
    lostValue,
    killedValue,
  }
}

/** Returns null if the player could not retreat, could not see the enemy in time, or had no clearly better choice. */
export function createFightDrill(analysis: GameAnalysis, player: number, battle: Battle): FightDrill | null {
  const isMismatch = sumValues(battle.enemyForce) < MIN_ENEMY_FRACTION * sumValues(battle.force)
  if (battle.isAtHome || (isMismatch && battle.killedValue > battle.lostValue)) return null
  for (const seconds of PAUSE_OFFSET_SECONDS) {
    const frame = Math.max(0, Math.round(battle.frame + secondsToFrames(analysis.match, seconds)))
    const drill = createDrillAtFrame(analysis, player, battle, frame)
    if (!drill) continue
    const retreat = planRetreat(analysis, drill)
    const netLoss = drill.lostValue - drill.killedValue
    // Fighting is right only if it won by itself, not because the retreat is expensive.
    const margin = netLoss > 0 ? netLoss - retreat.lostValue : -netLoss
    const isClear = margin >= Math.max(MIN_MARGIN.value, MIN_MARGIN.armyFraction * drill.armyValue)
    return retreat.route.status === 'complete' && isClear ? drill : null
  }
  return null
}

export function scoreFightDrill(analysis: GameAnalysis, drill: FightDrill, choice: 'fight' | 'retreat'): DrillResult {
  const { route, lostValue: retreatValue } = planRetreat(analysis, drill)
  const outcomes: Record<typeof choice, DrillOutcome> = {
    fight: {
      message: createMessage('drill.fightOutcome', {
        lostValue: Math.round(drill.lostValue),
        killedValue: Math.round(drill.killedValue),
      }),
      route: { waypoints: [drill.from, drill.position], danger: [] },
    },
    retreat: {
      message: createMessage('drill.retreatOutcome', {
        seconds: Math.round(route.frames / analysis.rules.framesPerSecond),
        lostValue: roundToStep(retreatValue, 50),
      }),
      route: { waypoints: route.waypoints, danger: route.danger },
    },
  }
  const bestChoice = drill.lostValue - drill.killedValue > retreatValue ? 'retreat' : 'fight'
  return {
    score: +(choice === bestChoice),
    answer: outcomes[choice],
    actual: outcomes.fight,
    best: outcomes[bestChoice],
  }
}
