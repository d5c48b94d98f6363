import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { getDistance, TILE_SIZE } from '../../src-main/analysis/grid/coordinates.ts'
import { readStarCraft2 } from '../../src-main/analysis/games/starcraft2/read.ts'
import { STARCRAFT_2 } from '../../src-main/analysis/games/starcraft2/rules.ts'
import { getBirthFrame, readLifecycles } from '../../src-main/analysis/games/starcraft2/tracking/lifecycles.ts'
import { trackGame } from '../../src-main/analysis/games/starcraft2/tracking/track-game.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { interpolateCoordinate, isAliveAtFrame, findKeyIndex } from '../../src-main/analysis/tracking/snapshot.ts'

/**
 * Position errors in cells, one per held-out sample of a non-building unit. The baseline is linear interpolation from
 * birth to death.
 */
export interface HoldoutErrors {
  readonly estimator: number[]
  readonly baseline: number[]
}

/**
 * Removes the position samples from a StarCraft II replay, estimates the tracks without them, and measures the error at
 * each sample.
 */
export function computeHoldoutErrors(bytes: Uint8Array, mapBytes?: Uint8Array, useCommands = true): HoldoutErrors {
  const file = readStarCraft2(bytes, mapBytes)
  if (!file?.replay) throw new Error('bytes is not a StarCraft II replay')
  const { replay, info, map } = file
  const tracker = replay.tracker.filter(({ kind }) => kind !== 'positions')
  const replayWithoutPositions = { ...replay, tracker, game: useCommands ? replay.game : null }
  const { tracks } = trackGame(replayWithoutPositions, info.players, analyzeTerrain(map, STARCRAFT_2))
  const unitsByTag = Map.groupBy(tracks.tag.keys(), (unit) => tracks.tag[unit])

  const errors: HoldoutErrors = { estimator: [], baseline: [] }
  for (const lifecycle of readLifecycles(replay, new Set(info.players.map(({ slot }) => slot))).values()) {
    if (hasTrait(lifecycle.states[0].type, 'building')) continue
    const [birthPosition, deathPosition] = [lifecycle.birthPosition, lifecycle.deathPosition ?? lifecycle.birthPosition]
    for (const { frame, x, y } of lifecycle.observations) {
      const unit = unitsByTag.get(lifecycle.tag)?.find((candidate) => isAliveAtFrame(tracks, candidate, frame))
      if (unit === undefined) continue
      const key = findKeyIndex(tracks, unit, frame)
      const [estimatedX, estimatedY] = [tracks.keyX, tracks.keyY].map((coordinates) =>
        interpolateCoordinate(tracks, coordinates, unit, key, frame),
      )
      const lifetimeFraction = (frame - getBirthFrame(lifecycle)) / (lifecycle.deathFrame - getBirthFrame(lifecycle))
      errors.estimator.push(getDistance([x, y], [estimatedX, estimatedY]) / TILE_SIZE)
      errors.baseline.push(
        getDistance(
          [x, y],
          [
            birthPosition[0] + (deathPosition[0] - birthPosition[0]) * lifetimeFraction,
            birthPosition[1] + (deathPosition[1] - birthPosition[1]) * lifetimeFraction,
          ],
        ) / TILE_SIZE,
      )
    }
  }
  return errors
}
