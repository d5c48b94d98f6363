// Runs the detectors. find-findings.ts ranks what they return.
import { getDistance } from '../../grid/coordinates.ts'
import type { ScoutingItem } from '../review.ts'
import { createBattleFinding, isLostBattle } from './battles/battle-findings.ts'
import { createBattleOutcome, getBattles } from './battles/battles.ts'
import { findInjectFindings } from './economy/inject-findings.ts'
import { getOverlapFrames } from './economy/sample-ranges.ts'
import { findSpendingFindings } from './economy/spending-findings.ts'
import { findSupplyBlockFindings } from './economy/supply-findings.ts'
import { findUpgradeFindings } from './economy/upgrade-findings.ts'
import { findRouteFindings } from './route-findings.ts'
import { findScoutingFindings } from './scouting/scouting-findings.ts'
import { findWallFindings } from './wall-findings.ts'
import { findWorkerFindings } from './economy/worker-findings.ts'
import type { Counterfactual, FindingCandidate, PlayerContext } from './review-context.ts'

/** A route finding this near a battle, with at least half of its losses, replaces the battle's finding. */
const MAX_ROUTE_DISTANCE_PIXELS = 640
/** A route explains only a fraction of its losses, and is slow to plan, so they must cost this multiple of a finding's minimum. */
const MIN_ROUTE_LOSS_RATIO = 5

/** Whether `outcome` costs at least `ratio` times the smallest impact that is reported. */
type ImpactFilter = (outcome: Counterfactual, ratio: number) => boolean

/** Returns the findings about battles. A wall or scouting finding takes its fraction from the battle that it explains. */
function findCombatFindings(
  context: PlayerContext,
  scoutingItems: readonly ScoutingItem[],
  canBeReported: ImpactFilter,
): FindingCandidate[] {
  const { match, player } = context
  const lostBattles = getBattles(match, player.slot).filter(
    (battle) => isLostBattle(match, battle) && canBeReported(createBattleOutcome(match, battle), 1),
  )
  const routeFindings = findRouteFindings(context, (outcome) => canBeReported(outcome, MIN_ROUTE_LOSS_RATIO))
  const wallFindings = findWallFindings(context, lostBattles)
  const scoutingFindings = findScoutingFindings(
    context,
    scoutingItems,
    lostBattles.filter((battle) => !wallFindings.has(battle)),
  )
  const battleFindings = lostBattles.flatMap((battle) => {
    const routeIndex = routeFindings.findIndex(
      (route) =>
        getOverlapFrames(route, battle) > 0 &&
        getDistance(route.position ?? battle.position, battle.position) <= MAX_ROUTE_DISTANCE_PIXELS &&
        2 * route.cost >= battle.lostValue,
    )
    const battleFrame = battle.frame
    if (routeIndex >= 0) {
      routeFindings[routeIndex] = { ...routeFindings[routeIndex], battleFrame }
      return []
    }
    const finding = { ...createBattleFinding(context, battle), battleFrame }
    const cause = wallFindings.get(battle) ?? scoutingFindings.get(battle)
    if (!cause) return finding
    const [impactFraction, causeFraction] = [finding.impactFraction ?? 1, cause.impactFraction ?? 1]
    return [
      { ...cause, battleFrame, impactFraction: impactFraction * causeFraction },
      { ...finding, impactFraction: impactFraction * (1 - causeFraction) },
    ]
  })
  return [...routeFindings, ...battleFindings]
}

/** Returns the mistakes that a winner can make too. Losses that cannot be reported are not examined. */
export const listCandidates = (
  context: PlayerContext,
  scoutingItems: readonly ScoutingItem[],
  canBeReported: ImpactFilter,
): FindingCandidate[] => [
  ...findSupplyBlockFindings(context),
  ...findSpendingFindings(context),
  ...findWorkerFindings(context),
  ...findUpgradeFindings(context),
  ...findInjectFindings(context),
  ...findCombatFindings(context, scoutingItems, canBeReported),
]
