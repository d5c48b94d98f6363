// Converts the values of the analysis to message parameters.
import { TILE_SIZE, type Frame } from '../grid/coordinates.ts'
import { createMessage, type ClockParam, type Message, type UnitNameParam } from './message.ts'
import type { GameRules, UnitType } from './rules.ts'

export const describeUnit = ({ label }: Pick<UnitType, 'label'>): UnitNameParam => ({ unit: label })

export const describeClock = ({ framesPerSecond }: Pick<GameRules, 'framesPerSecond'>, frame: Frame): ClockParam => ({
  clockSeconds: frame / framesPerSecond,
})

/** Describes a point or a tile that is already in the coordinates shown to users. */
export const describePoint = ([x, y]: readonly [number, number]): Message =>
  createMessage('common.point', { x: +x.toFixed(2), y: +y.toFixed(2) })

/** Converts `pixels` to the game's native unit, at the precision shown to users. */
export const roundLength = ({ countsInTiles }: Pick<GameRules, 'countsInTiles'>, pixels: number): number =>
  countsInTiles ? +(pixels / TILE_SIZE).toFixed(pixels < 2 * TILE_SIZE ? 2 : 1) : Math.round(pixels)

/** Describes a length of `pixels` in the game's native unit: `48 px`, `1.5 cells`. */
export const describeLength = (rules: Pick<GameRules, 'countsInTiles'>, pixels: number): Message =>
  createMessage(rules.countsInTiles ? 'common.cells' : 'common.pixels', { count: roundLength(rules, pixels) })
