import type { UnitType } from '../../../../model/rules.ts'
import { getCollisionBox, getBuildingCenter, hasTrait, getBuildingTile } from '../../../../model/unit-types.ts'
import { TILE_SIZE, type Pixel } from '../../../../grid/coordinates.ts'
import { listCellIndexes, createRectangle } from '../../../../grid/rectangles.ts'
import { compareByFrame } from '../../../../tracking/timeline.ts'
import { isClick, type ResolvedCommand } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES } from '../ids.ts'

/** A position at which a player ordered one building type, once or repeatedly. All lists are sorted by frame. */
export interface BuildSite {
  readonly slot: number
  readonly type: UnitType
  readonly position: Pixel
  readonly commands: ResolvedCommand[]
  /** The build and land commands of other sites that overlap its tiles. */
  readonly conflictingCommands: ResolvedCommand[]
  /** Clicks inside its bounding box that targeted a unit, and the owner's clicks there that targeted the ground. */
  readonly unitClicks: ResolvedCommand[]
  readonly groundClicks: ResolvedCommand[]
}

export function isPointInBuildingBox(type: UnitType, position: Pixel, [x, y]: Pixel, margin: number): boolean {
  const { left, top, right, bottom } = getCollisionBox(type, position)
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin
}

/** Returns the row-major indexes of the tiles that a building covers, on a map `mapWidth` tiles wide. */
export const getFootprintTileIndexes = (type: UnitType, position: Pixel, mapWidth: number): number[] =>
  listCellIndexes(createRectangle(getBuildingTile(type, position), type.tiles), mapWidth)

/** Maps each build or land command with a valid type and an on-map footprint to its site. */
export function findBuildSites({
  resolvedCommands,
  nonClickCommands,
  terrain: { map },
}: EstimationInput): Map<ResolvedCommand, BuildSite> {
  const siteByCommand = new Map<ResolvedCommand, BuildSite>()
  const sitesByTile = new Array<BuildSite[] | null>(map.width * map.height).fill(null)
  const entryByKey = new Map<string, { site: BuildSite; tiles: number[] }>()
  for (const resolved of nonClickCommands) {
    if (resolved.command.kind !== 'build' && resolved.command.kind !== 'land') continue
    const { tile } = resolved.command
    const type = UNIT_TYPES.at(resolved.command.type)
    if (!type || !hasTrait(type, 'building') || !hasTrait(type, 'playable')) continue
    if (tile[0] + type.tiles[0] > map.width || tile[1] + type.tiles[1] > map.height) continue
    const key = `${resolved.slot} ${type.id} ${tile}`
    let entry = entryByKey.get(key)
    if (!entry) {
      const position = getBuildingCenter(type, tile)
      const site = {
        slot: resolved.slot,
        type,
        position,
        commands: [],
        conflictingCommands: [],
        unitClicks: [],
        groundClicks: [],
      }
      entryByKey.set(key, (entry = { site, tiles: getFootprintTileIndexes(type, position, map.width) }))
      for (const index of entry.tiles) (sitesByTile[index] ??= []).push(site)
    }
    entry.site.commands.push(resolved)
    siteByCommand.set(resolved, entry.site)
  }

  for (const { site, tiles } of entryByKey.values()) {
    for (const otherSite of new Set(tiles.flatMap((index) => sitesByTile[index] ?? [])))
      if (otherSite !== site) for (const resolved of otherSite.commands) site.conflictingCommands.push(resolved)
    site.conflictingCommands.sort(compareByFrame)
  }
  for (const resolved of resolvedCommands) recordClick(resolved, sitesByTile, map.width)
  return siteByCommand
}

function recordClick(resolved: ResolvedCommand, sitesByTile: readonly (BuildSite[] | null)[], mapWidth: number): void {
  const { command } = resolved
  if (!isClick(command)) return
  const { position } = command
  const sites = sitesByTile[Math.floor(position[1] / TILE_SIZE) * mapWidth + Math.floor(position[0] / TILE_SIZE)]
  if (!sites) return
  const hasTarget = resolved.target !== null || command.targetType !== null
  for (const site of sites) {
    if (hasTarget && isPointInBuildingBox(site.type, site.position, position, 0)) site.unitClicks.push(resolved)
    else if (!hasTarget && resolved.slot === site.slot && isPointInBuildingBox(site.type, site.position, position, -8))
      site.groundClicks.push(resolved)
  }
}
