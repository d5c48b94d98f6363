import { describeClock } from '../../model/message-params.ts'
import { createMessage, type Message } from '../../model/message.ts'
import type { Player } from '../../model/replay-info.ts'
import { getPlayer } from '../../model/sides.ts'
import { describeUnitCount } from '../describe-units.ts'
import type { Finding } from '../finding.ts'
import {
  describeUnits,
  estimateLossProbability,
  getTradeValues,
  isLostBattle,
} from '../findings/battles/battle-findings.ts'
import { getBattles, listWorkers, reverseBattle } from '../findings/battles/battles.ts'
import { isRaid } from '../findings/battles/harassment.ts'
import { roundToStep } from '../findings/economy/sample-ranges.ts'
import { getRaceTypes } from '../findings/race-types.ts'
import type { PlayerContext } from '../findings/review-context.ts'
import { isDangerousTech } from '../findings/scouting/scouting-findings.ts'
import { describeLocation } from '../locations.ts'
import { isSeenInTime, type Benchmarks, type ScoutingItem, type Strength } from '../review.ts'
import { secondsToFrames } from '../samples.ts'
import type { WinProbability } from '../win-probability/win-probability.ts'

const MAX_STRENGTHS = 3
/** Clean macro shows nothing in a game that ends before 7:00, or with fewer workers by then. */
const MIN_MACRO_WORKERS = 20
/** Later, armies see each other's tech in passing. */
const MAX_SCOUTED_TECH_SECONDS = 8 * 60
const MIN_WON_PROBABILITY = 0.8
/** A battle that is won with a lower win probability comes too late to matter. */
const MIN_OPEN_PROBABILITY = 0.1

/** Returns the battle with the best trade, as a fight or a raid. */
function findBestBattle({ match, player }: PlayerContext, winProbability: WinProbability | null): Strength | null {
  const [battle] = getBattles(match, player.slot)
    .filter((candidate) => {
      const reversed = reverseBattle(candidate)
      return (
        isLostBattle(match, reversed) &&
        estimateLossProbability(match, reversed) >= MIN_WON_PROBABILITY &&
        (winProbability?.getProbability(player.slot, candidate.frame) ?? 1) >= MIN_OPEN_PROBABILITY
      )
    })
    // The same trade is worth more early in the game.
    .sort((a, b) => (b.killedValue - b.lostValue) / b.frame - (a.killedValue - a.lostValue) / a.frame)
  if (!battle) return null
  const { frame, position, kills } = battle
  const location = describeLocation(match, position, frame, player.slot).phrase
  if (isRaid(match, reverseBattle(battle))) {
    const workers = listWorkers(match, kills)
    const message = createMessage('strength.harassment', {
      workers: describeUnitCount(match.rules.units[workers[0].type], workers.length),
      location,
    })
    return { kind: 'harassment', frame, position, message }
  }
  const message = createMessage('strength.fight', {
    location,
    kills: describeUnits(match, kills),
    ...getTradeValues(battle),
  })
  return { kind: 'fight', frame, position, message }
}

/** Returns up to three things that the player did well. None contradicts one of their `findings`. */
export function findStrengths(
  context: PlayerContext,
  winProbability: WinProbability | null,
  findings: readonly Finding[],
  scouting: readonly ScoutingItem[],
  benchmarks: Benchmarks,
  opponentBenchmarks: Benchmarks | null,
): Strength[] {
  const { match, player, own, opponent } = context
  const isClean = (...kinds: Finding['kind'][]): boolean =>
    (benchmarks.workersAt7Minutes ?? 0) >= MIN_MACRO_WORKERS && !findings.some(({ kind }) => kinds.includes(kind))
  const createStrength = (kind: Strength['kind'], message: Message): Strength => ({
    kind,
    frame: null,
    position: null,
    message,
  })
  const scouted = scouting.find(
    (item) =>
      isSeenInTime(item) &&
      (item.kind === 'proxy' ||
        (item.kind === 'tech' &&
          item.frame < secondsToFrames(match, MAX_SCOUTED_TECH_SECONDS) &&
          isDangerousTech(match, item.type))),
  )
  const [workerCount, opponentCount] = [
    benchmarks.workersAt7Minutes ?? 0,
    opponentBenchmarks?.workersAt7Minutes ?? Infinity,
  ]
  // A race with larvae makes its workers in waves, so its count at one time compares with no other race's.
  const usesLarvae = ({ race }: Player): boolean => getRaceTypes(match.rules, race).usesLarvae
  const canCompareWorkers = opponent !== null && usesLarvae(player) === usesLarvae(getPlayer(match, opponent.slot))
  const upgradeLeadSeconds =
    (opponentBenchmarks?.firstUpgradeSeconds ?? 0) - (benchmarks.firstUpgradeSeconds ?? Infinity)
  const hasLongBlock = own.supplyBlocks.some(
    (block) => block.supplyCap > 15 && block.frame < secondsToFrames(match, 12 * 60),
  )
  return [
    findBestBattle(context, winProbability),
    scouted &&
      !findings.some(({ kind }) => kind === 'scouting') && {
        kind: 'scouting' as const,
        frame: scouted.seenFrame,
        position: scouted.position,
        message: createMessage('strength.scouting', {
          name: scouted.name,
          time: describeClock(match.rules, scouted.frame),
        }),
      },
    isClean('workerProduction') &&
      canCompareWorkers &&
      workerCount >= opponentCount + 3 &&
      createStrength('workers', createMessage('strength.workers', { workerCount, opponentCount })),
    isClean('supplyBlock') && !hasLongBlock && createStrength('supply', createMessage('strength.supply')),
    isClean('unspentResources', 'idleProduction') &&
      benchmarks.meanBank < Math.min(500, opponentBenchmarks?.meanBank ?? Infinity) &&
      createStrength('spending', createMessage('strength.spending', { bank: roundToStep(benchmarks.meanBank, 10) })),
    isClean('lateUpgrades') &&
      upgradeLeadSeconds >= 60 &&
      createStrength('upgrades', createMessage('strength.upgrades', { lead: { clockSeconds: upgradeLeadSeconds } })),
  ]
    .flatMap((strength) => strength || [])
    .slice(0, MAX_STRENGTHS)
}
