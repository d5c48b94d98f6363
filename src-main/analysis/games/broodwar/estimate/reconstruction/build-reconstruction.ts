import type { GameReconstruction } from '../../../../tracking/game-reconstruction.ts'
import { computeBuildOrder } from '../../../../tracking/build-order.ts'
import { packEvidence } from '../../../../tracking/evidence.ts'
import { addLikelyKillers } from '../../../../tracking/likely-killers.ts'
import { packTracks, type Track } from '../../../../tracking/pack-tracks.ts'
import { BROOD_WAR } from '../../rules.ts'
import { estimateNeutralRemovals } from '../survival/estimate-neutral-removals.ts'
import type { Inference } from '../infer-units.ts'
import type { UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import { collectEvidence } from './collect-evidence.ts'
import { createTrack, getTrackEndFrame } from './create-track.ts'

/** Whether the unit's track ends in a cancellation, a merge or its owner's departure. */
function endsWithoutDeath(
  { leaveFrames, frames }: Inference['game'],
  { isEndKnown, deathFrame, slot }: UnitLifecycle,
): boolean {
  return isEndKnown || (leaveFrames[slot] < frames && deathFrame > leaveFrames[slot])
}

function* generateTracks({ game, timelines }: Inference, includedIndexes: readonly number[]): Iterable<Track> {
  for (const index of includedIndexes) yield createTrack(game, timelines[index])
}

/**
 * Converts `inference` to tracks, evidence and build orders. Omits lifecycles that end by their first frame or start
 * after the game.
 */
export function buildReconstruction(inference: Inference): Omit<GameReconstruction, 'untracked'> {
  const { game, lifecycles, timelines, research } = inference
  const { frames } = game
  const includedIndexes = [...lifecycles.keys()].filter(
    (index) => getTrackEndFrame(game, lifecycles[index]) > lifecycles[index].forms[0].frame,
  )
  const metadata = {
    frames,
    nonDeathEndUnits: includedIndexes.flatMap((index, unit) => (endsWithoutDeath(game, lifecycles[index]) ? unit : [])),
    upgrades: research.upgrades,
    neutralRemovalFrames: estimateNeutralRemovals(game, lifecycles, timelines),
  }
  const packedTracks = packTracks(generateTracks(inference, includedIndexes), { source: 'estimated', ...metadata })
  const tracks = addLikelyKillers(packedTracks, BROOD_WAR, game.players)
  const evidence = packEvidence(includedIndexes.map((index) => collectEvidence(lifecycles[index], frames)))
  return { tracks, buildOrder: computeBuildOrder(tracks, BROOD_WAR, research.started), evidence }
}
