import { isOpenerBuilding } from '../../../model/opener.ts'
import type { UnitType } from '../../../model/rules.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { hasOverlap, createRectangle, type Rectangle } from '../../../grid/rectangles.ts'
import { BROOD_WAR } from '../rules.ts'
import { decodeCommand } from './decode-command.ts'
import type { Commands } from './commands.ts'

const OPENING_FRAMES = 8 * 60 * BROOD_WAR.framesPerSecond
/** A second order for the same building type within this interval relocates the first. */
const REPLACEMENT_WINDOW_FRAMES = 5 * BROOD_WAR.framesPerSecond

/** Scanning stops above this many orders, when the first few can no longer be replaced. */
const MAX_ORDERS = 8

interface BuildCommand {
  readonly frame: Frame
  readonly type: UnitType
  readonly footprint: Rectangle
}

function isReplacement(later: BuildCommand, earlier: BuildCommand): boolean {
  const elapsedFrames = later.frame - earlier.frame
  // An overlap counts only during construction: a completed building can lift off or die and free its footprint.
  return (
    (elapsedFrames < earlier.type.buildFrames && hasOverlap(later.footprint, earlier.footprint)) ||
    (elapsedFrames < REPLACEMENT_WINDOW_FRAMES && later.type === earlier.type)
  )
}

/**
 * Estimates the opener buildings that a player started, from the build commands at `buildIndexes`. Much cheaper than a
 * full reconstruction and slightly less accurate.
 */
export function estimateEarlyBuildings(commands: Commands, buildIndexes: readonly number[]): UnitType[] {
  let orders: BuildCommand[] = []
  for (const index of buildIndexes) {
    if (commands.frame[index] >= OPENING_FRAMES || orders.length > MAX_ORDERS) break
    const command = decodeCommand(commands, index)
    const type = command.kind === 'build' && BROOD_WAR.units.at(command.type)
    if (!type || !isOpenerBuilding(type)) continue
    const order = { frame: commands.frame[index], type, footprint: createRectangle(command.tile, type.tiles) }
    orders = [...orders.filter((earlier) => !isReplacement(order, earlier)), order]
  }
  return orders.map(({ type }) => type)
}
