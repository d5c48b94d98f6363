import { TILE_SIZE, type Box, type Frame, type Pixel } from '../../../../grid/coordinates.ts'
import type { MapData } from '../../../../model/map-data.ts'
import type { Player } from '../../../../model/replay-info.ts'
import { getCollisionBox, hasTrait } from '../../../../model/unit-types.ts'
import { FLYING, NEVER } from '../../../../tracking/unit-tracks.ts'
import type { UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'

/** Each building's box is grown by this, which is about half the width of the smallest unit. */
const MARGIN_PIXELS = 6
const SEGMENT_STEP_PIXELS = 8

interface Obstacle extends Box {
  readonly startFrame: Frame
  readonly endFrame: Frame
  readonly team: number
}

/** The collision boxes of the estimated buildings, each for the time that it stands on the ground. */
export class BuildingObstacles {
  readonly #width: number
  readonly #obstaclesByTile: (Obstacle[] | undefined)[]

  constructor(
    { width, height }: MapData,
    players: readonly Pick<Player, 'slot' | 'team'>[],
    lifecycles: readonly UnitLifecycle[],
  ) {
    this.#width = width
    this.#obstaclesByTile = new Array(width * height).fill(undefined)
    for (const { forms, deathFrame, slot } of lifecycles) {
      forms.forEach(({ type, position, frame: startFrame }, index) => {
        if (!position || !hasTrait(type, 'building')) return
        const nextForm = forms
          .slice(index + 1)
          .find((form) => form.position || form.flags & FLYING || !hasTrait(form.type, 'building'))
        const { left, top, right, bottom } = getCollisionBox(type, position)
        const obstacle = {
          left: Math.max(0, left - MARGIN_PIXELS),
          top: Math.max(0, top - MARGIN_PIXELS),
          right: Math.min(width * TILE_SIZE - 1, right + MARGIN_PIXELS),
          bottom: Math.min(height * TILE_SIZE - 1, bottom + MARGIN_PIXELS),
          team: players.find((player) => player.slot === slot)?.team ?? 0,
          startFrame,
          endFrame: Math.min(nextForm?.frame ?? NEVER, deathFrame),
        }
        for (let row = (obstacle.top / TILE_SIZE) | 0; row * TILE_SIZE <= obstacle.bottom; row++)
          for (let column = (obstacle.left / TILE_SIZE) | 0; column * TILE_SIZE <= obstacle.right; column++)
            (this.#obstaclesByTile[row * width + column] ??= []).push(obstacle)
      })
    }
  }

  containsPoint(x: number, y: number, frame: Frame): boolean {
    return this.findObstacleTeam(x, y, frame) >= 0
  }

  /** Returns the team of a building that contains (x, y) at `frame`, or -1 if there is none. */
  findObstacleTeam(x: number, y: number, frame: Frame): number {
    const obstacles = this.#obstaclesByTile[((y / TILE_SIZE) | 0) * this.#width + ((x / TILE_SIZE) | 0)]
    for (let index = 0; obstacles && index < obstacles.length; index++) {
      const { left, top, right, bottom, startFrame, endFrame, team } = obstacles[index]
      if (x >= left && x <= right && y >= top && y <= bottom && frame > startFrame && frame < endFrame) return team
    }
    return -1
  }

  crossesSegment(from: Pixel, to: Pixel, frame: Frame): boolean {
    const dx = to[0] - from[0]
    const dy = to[1] - from[1]
    const stepCount = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / SEGMENT_STEP_PIXELS)
    for (let step = 1; step < stepCount; step++)
      if (this.containsPoint(from[0] + (dx * step) / stepCount, from[1] + (dy * step) / stepCount, frame)) return true
    return false
  }
}
