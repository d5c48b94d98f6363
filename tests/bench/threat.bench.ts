import { InfluenceModel } from '../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../src-main/analysis/threat/threat-model.ts'
import { loadEstimatedMatch } from '../support/matches.ts'
import { createSeededRandom } from '../support/random.ts'
import { computeQuantile, measureMs } from './timing.ts'

const STEP_COUNT = 200
const [MEDIAN_LIMIT_MS, P99_LIMIT_MS] = [8, 16]

/** Each factory creates a new model, and returns a function that computes the overlay data for a frame. */
const OVERLAY_FACTORIES = {
  threat(match, player) {
    const model = new ThreatModel(match)
    return (frame) => model.computeField({ frame, player, layer: 'ground' })
  },
  knownThreat(match, player) {
    const model = new ThreatModel(match)
    return (frame) => [
      model.computeField({ frame, player, layer: 'ground', view: 'known' }),
      model.vision.getFogOfWar(player, frame),
    ]
  },
  influence(match, player) {
    const model = new InfluenceModel(match)
    return (frame) => [model.computeField({ frame, player, layer: 'general' }), model.computeFrontLine()]
  },
  knownInfluence(match, player) {
    const model = new InfluenceModel(match)
    return (frame) => [model.computeField({ frame, player, layer: 'general', view: 'known' }), model.computeFrontLine()]
  },
  influenceLongTrail(match, player) {
    const model = new InfluenceModel(match)
    return (frame) => [
      model.computeField({ frame, player, layer: 'general', momentum: 0.95 }),
      model.computeFrontLine(),
    ]
  },
}

export function measureOverlayScrubbing(gameLabel, match, hasLimits) {
  const { frames } = match.tracks
  const { slot } = match.players.find((player) => !player.observer)
  const random = createSeededRandom(1)
  const lateFrame = Math.floor(0.75 * frames)
  const accessPatterns = {
    Step: Array.from({ length: STEP_COUNT }, (_, step) => lateFrame + 7 * step),
    Jump: Array.from({ length: STEP_COUNT }, () => Math.floor(random() * frames)),
  }
  return Object.entries(OVERLAY_FACTORIES).flatMap(([overlay, createOverlay]) => {
    const computeOverlay = createOverlay(match, slot)
    const firstRow = {
      key: `${overlay}First${gameLabel}`,
      ms: measureMs(() => computeOverlay(lateFrame)),
      note: 'once a game',
    }
    const patternRows = Object.entries(accessPatterns).flatMap(([patternName, frameSequence]) => {
      const times = frameSequence.map((frame) => measureMs(() => computeOverlay(frame)))
      return [
        {
          key: `${overlay}${patternName}Median${gameLabel}`,
          ms: computeQuantile(times, 0.5),
          limit: hasLimits ? MEDIAN_LIMIT_MS : undefined,
        },
        {
          key: `${overlay}${patternName}P99${gameLabel}`,
          ms: computeQuantile(times, 0.99),
          limit: hasLimits ? P99_LIMIT_MS : undefined,
        },
      ]
    })
    return [firstRow, ...patternRows]
  })
}

/**
 * No sample has eight human players on a large map, so this scales a game's tracks onto another game's 256 × 256 map.
 */
function moveToLargeMap({ tracks, ...match }) {
  const { terrain } = loadEstimatedMatch('b243f0e8e850')
  const doubleCoordinates = (coordinates) => coordinates.map((pixel) => 2 * pixel)
  return {
    ...match,
    terrain,
    tracks: { ...tracks, keyX: doubleCoordinates(tracks.keyX), keyY: doubleCoordinates(tracks.keyY) },
  }
}

export function runBenchmark() {
  // The longest 1v1 with ground-truth states (43 minutes), and a game of eight human players (47 minutes).
  return [
    ...measureOverlayScrubbing('1v1', loadEstimatedMatch('7a5db577ec6e'), true),
    ...measureOverlayScrubbing('EightOn256', moveToLargeMap(loadEstimatedMatch('50b542222172')), false),
  ]
}
