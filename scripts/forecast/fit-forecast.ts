// Fits the drift of remembered enemies and the prior for unseen ones.
import {
  DRIFT_SECONDS,
  getMobility,
  MAX_DRIFT_PIXELS,
  MAX_STATIONARY_PIXELS,
  type Drift,
  type DriftTable,
  type Mobility,
} from '../../src-main/analysis/forecast/drift.ts'
import {
  MAX_PRIOR_RATE,
  preparePrior,
  PRIOR_LEAD_SECONDS,
  type ForecastModel,
} from '../../src-main/analysis/forecast/forecast.ts'
import { Hazard, rasterizeHazards } from '../../src-main/analysis/forecast/hazard.ts'
import { collectKnowledge, type Knowledge, type KnowledgeQuery } from '../../src-main/analysis/forecast/knowledge.ts'
import { getDistance } from '../../src-main/analysis/grid/coordinates.ts'
import type { Match } from '../../src-main/analysis/model/match.ts'
import { hasTrait, isArmy } from '../../src-main/analysis/model/unit-types.ts'
import { getDefaultTargetType, isActive } from '../../src-main/analysis/combat/damage.ts'
import { ThreatModel } from '../../src-main/analysis/threat/threat-model.ts'
import { createSnapshot, getUnitPosition, isAliveAtFrame } from '../../src-main/analysis/tracking/snapshot.ts'
import { createSeededRandom } from '../../tests/support/random.ts'
import { fitBoostedTrees, type TrainingSet } from '../estimator/fit-boosted-trees.ts'
import { getLastFrame, type GamePair } from './corpus.ts'

const SAMPLE_STEP_FRAMES = 1440
/** Examples without any observation are this much sparser. */
const BLIND_STEP_FACTOR = 5
/** Later frames are not sampled, so that a few very long games do not dominate. */
const MAX_SAMPLE_FRAME = 36_000
/** The true threat is averaged over these offsets from `PRIOR_LEAD_SECONDS`. */
const LABEL_OFFSET_SECONDS = [-10, 0, 10]
/** The fractions of the cells that become examples: near the enemy's main, where trips end, and elsewhere. */
const [NEAR_SAMPLE_RATE, FAR_SAMPLE_RATE, NEAR_PIXELS] = [0.5, 0.06, 512]
const BOOSTING_OPTIONS = { treeCount: 96, depth: 5, learningRate: 0.12 }
const BLIND_BOOSTING_OPTIONS = { treeCount: 48, depth: 4, learningRate: 0.2 }

function fitDrift(games: readonly GamePair[]): DriftTable {
  const createTotals = (): Record<'count' | 'stayed' | 'moved' | 'pixels', number>[] =>
    DRIFT_SECONDS.map(() => ({ count: 0, stayed: 0, moved: 0, pixels: 0 }))
  const totals = { ground: createTotals(), air: createTotals(), entrenched: createTotals(), mine: createTotals() }
  for (const { truth } of games) {
    const { rules, tracks } = truth
    for (let frame = SAMPLE_STEP_FRAMES; frame < getLastFrame(truth); frame += SAMPLE_STEP_FRAMES) {
      const { count, unit, type, flags, x, y } = createSnapshot(tracks, frame)
      for (let row = 0; row < count; row++) {
        const stats = rules.units[type[row]]
        if (!isActive(flags[row]) || !(isArmy(stats) || hasTrait(stats, 'mine'))) continue
        DRIFT_SECONDS.forEach((seconds, index) => {
          const laterFrame = frame + Math.round(seconds * rules.framesPerSecond)
          if (laterFrame >= getLastFrame(truth)) return
          const total = totals[getMobility(stats)][index]
          total.count++
          if (!isAliveAtFrame(tracks, unit[row], laterFrame)) return
          const pixels = getDistance([x[row], y[row]], getUnitPosition(tracks, unit[row], laterFrame))
          if (pixels <= MAX_STATIONARY_PIXELS) total.stayed++
          else if (pixels <= MAX_DRIFT_PIXELS) [total.moved, total.pixels] = [total.moved + 1, total.pixels + pixels]
        })
      }
    }
  }
  const toDrifts = (mobility: Mobility): Drift[] =>
    totals[mobility].map(({ count, stayed, moved, pixels }) => [
      +(stayed / count).toFixed(3),
      +(moved / count).toFixed(3),
      moved > 0 ? Math.round(pixels / moved) : MAX_STATIONARY_PIXELS,
    ])
  return {
    ground: toDrifts('ground'),
    air: toDrifts('air'),
    entrenched: toDrifts('entrenched'),
    mine: toDrifts('mine'),
  }
}

/** Returns the knowledge of a player who has never seen an enemy. */
function createBlindKnowledge(match: Match, threat: ThreatModel, query: KnowledgeQuery): Knowledge {
  const knowledge = collectKnowledge(match, threat, { ...query, frame: 0 })
  const { ownTypes } = collectKnowledge(match, threat, query)
  return { ...knowledge, frame: query.frame, ownTypes, enemies: [], sightings: [], sources: [] }
}

/**
 * In each game one player observes the estimate and the other the engine's states, as a bot does. Players nearly always
 * scout, so the examples for an unscouted enemy are made by removing every observation, if `isBlind` is set.
 */
function collectExamples(
  games: readonly GamePair[],
  drift: DriftTable,
  isBlind: boolean,
): Record<'ground' | 'air', TrainingSet> {
  const random = createSeededRandom(1)
  const createSet = () => ({ features: [] as readonly string[], rows: [] as Float32Array[], labels: [] as number[] })
  const sets = { ground: createSet(), air: createSet() }
  for (const { estimate, truth } of games) {
    const { rules } = truth
    const trueThreat = new ThreatModel(truth)
    for (const [index, { slot: player }] of truth.players.filter(({ observer }) => !observer).entries()) {
      const [match, threat] = index === 0 ? [estimate, new ThreatModel(estimate)] : [truth, trueThreat]
      const lastFrame = Math.min(MAX_SAMPLE_FRAME, getLastFrame(truth) - 2 * PRIOR_LEAD_SECONDS * rules.framesPerSecond)
      for (let frame = 0; frame < lastFrame; frame += (isBlind ? BLIND_STEP_FACTOR : 1) * SAMPLE_STEP_FRAMES)
        for (const layer of ['ground', 'air'] as const) {
          const query = { frame, player, layer, unit: getDefaultTargetType(rules, 'Terran', layer).id }
          const { damageScale, features } = preparePrior(
            (isBlind ? createBlindKnowledge : collectKnowledge)(match, threat, query),
            drift,
          )
          const hazards = LABEL_OFFSET_SECONDS.flatMap((offset) =>
            trueThreat
              .getSources({
                ...query,
                frame: frame + Math.round((PRIOR_LEAD_SECONDS + offset) * rules.framesPerSecond),
              })
              .map((source) => new Hazard(source, { weight: 1 / LABEL_OFFSET_SECONDS.length, radius: 32 })),
          )
          rasterizeHazards(truth.terrain.map, hazards, null).values.forEach((rate, cell) => {
            const draw = random()
            if (draw > NEAR_SAMPLE_RATE) return
            const values = features.getValues(cell)
            if (draw > FAR_SAMPLE_RATE && values[features.names.indexOf('mainDistance')] > NEAR_PIXELS) return
            sets[layer].features = features.names
            sets[layer].rows.push(values.slice())
            sets[layer].labels.push(Math.min(1, rate / damageScale / MAX_PRIOR_RATE[layer]))
          })
        }
    }
  }
  return sets
}

export function fitForecastModel(games: readonly GamePair[]): ForecastModel {
  const drift = fitDrift(games)
  const [priors, blindPriors] = [false, true].map((isBlind) => {
    const { ground, air } = collectExamples(games, drift, isBlind)
    const options = isBlind ? BLIND_BOOSTING_OPTIONS : BOOSTING_OPTIONS
    return { ground: fitBoostedTrees(ground, options, false), air: fitBoostedTrees(air, options, false) }
  })
  return { drift, priors, blindPriors }
}
