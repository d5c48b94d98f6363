import { findSampleIndex, type FrameRange } from '../../economy/economy.ts'
import type { Frame } from '../../grid/coordinates.ts'
import { findExpansions } from '../bases/expansions.ts'
import { getBattles } from '../findings/battles/battles.ts'
import { isRaid, measureReactionSeconds } from '../findings/battles/harassment.ts'
import { computeMean, getBank, getOverlapFrames } from '../findings/economy/sample-ranges.ts'
import { listCostlyBlocks } from '../findings/economy/supply-findings.ts'
import type { PlayerContext } from '../findings/review-context.ts'
import { getCombatUpgrades } from '../findings/upgrade-levels.ts'
import { getGameEndFrame } from '../game-end.ts'
import { findScouts } from '../movement/scouts.ts'
import type { Benchmarks } from '../review.ts'
import { secondsToFrames } from '../samples.ts'

const BENCHMARK_SECONDS = 12 * 60

export function computeBenchmarks(context: PlayerContext): Benchmarks {
  const { match, economy, player, own } = context
  const { rules, tracks } = match
  const endFrame = getGameEndFrame(match)
  const range: FrameRange = { frame: 0, endFrame: Math.min(endFrame, secondsToFrames(match, BENCHMARK_SECONDS)) }
  const toSeconds = (frame?: Frame): number | null =>
    frame === undefined ? null : Math.round(frame / rules.framesPerSecond)
  const countWorkers = (minutes: number): number | null => {
    const frame = secondsToFrames(match, 60 * minutes)
    return frame > endFrame ? null : Math.round(own.series.workers.values[findSampleIndex(economy, frame)])
  }
  const [expansions, scouts] = [findExpansions(match), findScouts(match)].map((moments) =>
    moments.filter((moment) => moment.player === player.slot),
  )
  const firstUpgrade = tracks.upgrades.find(
    ({ slot, upgrade }) => slot === player.slot && getCombatUpgrades(rules).some(({ id }) => id === upgrade),
  )
  const reactions = getBattles(match, player.slot).flatMap((battle) =>
    isRaid(match, battle) ? (measureReactionSeconds(context, battle) ?? []) : [],
  )
  return {
    workersAt4Minutes: countWorkers(4),
    workersAt7Minutes: countWorkers(7),
    workersAt10Minutes: countWorkers(10),
    supplyBlockedSeconds: Math.round(
      listCostlyBlocks(context).reduce((sum, block) => sum + getOverlapFrames(block, range), 0) / rules.framesPerSecond,
    ),
    meanBank: Math.round(computeMean(economy, range, (index) => getBank(own, index))),
    secondBaseSeconds: toSeconds(expansions.at(0)?.frame),
    thirdBaseSeconds: toSeconds(expansions.at(1)?.frame),
    firstUpgradeSeconds: toSeconds(firstUpgrade?.frame),
    firstScoutSeconds: toSeconds(scouts.at(0)?.frame),
    reactionSeconds:
      reactions.length > 0 ? Math.round(reactions.reduce((sum, seconds) => sum + seconds) / reactions.length) : null,
  }
}
