import type { GameRules } from '../../analysis/model/rules.ts'
import { getBuildingCenter } from '../../analysis/model/unit-types.ts'
import { CELLS_PER_TILE } from '../../analysis/grid/coordinates.ts'
import type { Building, Gap, Passability, Wall, WallRequest, WallSearchResult } from '../../analysis/walls/wall.ts'
import type { BuildingReport, GapReport, SearchReport } from '../schemas/wall.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'

export const getTypeNames = ({ units }: GameRules, ids: readonly number[]): string[] => ids.map((id) => units[id].name)

export const createBuildingReport = ({ units }: GameRules, { type, tile }: Building): BuildingReport => ({
  type: units[type].name,
  tile,
  walk: [tile[0] * CELLS_PER_TILE, tile[1] * CELLS_PER_TILE],
  position: getBuildingCenter(units[type], tile),
})

export const createPassabilityReport = (
  rules: GameRules,
  { blocks, passes, mayClimb, reliesOn }: Passability & Pick<Wall, 'reliesOn'>,
): Record<keyof Passability | 'reliesOn', string[]> => ({
  blocks: getTypeNames(rules, blocks),
  passes: getTypeNames(rules, passes),
  mayClimb: getTypeNames(rules, mayClimb),
  reliesOn: getTypeNames(rules, reliesOn),
})

export const createGapReport = (rules: GameRules, { position, ends, gap, axis, between, admits }: Gap): GapReport => ({
  position,
  ends,
  gap,
  axis,
  between: between.map((type) => (type === null ? null : rules.units[type].name)),
  admits: getTypeNames(rules, admits),
})

function createWallReport(rules: GameRules, wall: Wall): SearchReport['walls'][number] {
  const { kind, centre, door, detour, cost, side, onTop, spawn, timing } = wall
  return {
    kind,
    buildings: wall.buildings.map((building) => ({
      ...createBuildingReport(rules, building),
      role: building.role,
      standing: building.standing,
    })),
    ...createPassabilityReport(rules, wall),
    centre,
    door: door && { ...createGapReport(rules, door), plug: rules.units[door.plug].name, stand: door.stand },
    detour,
    cost,
    side,
    onTop,
    exposedTiles: wall.exposure,
    spawn,
    timing: {
      ...timing,
      buildOrder: timing.buildOrder.map((step) => ({ ...step, type: rules.units[step.type].name })),
    },
  }
}

export function createSearchReport(rules: GameRules, request: WallRequest, search: WallSearchResult): SearchReport {
  const { start, place, race, against } = request
  const { status, complete, message, walls } = search
  return {
    start,
    place,
    race,
    against: rules.units[against].name,
    status,
    complete,
    text: formatMessage(message),
    walls: walls.map((wall) => createWallReport(rules, wall)),
  }
}
