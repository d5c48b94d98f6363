// Reference implementation of the game's placement rules, evaluated tile by tile. Written from their description;
// shares no code with the implementation under test.
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'

const POWER_ROWS = [6, 12, 14, 16, 16, 16, 16, 14, 12, 6]

const getUnitType = ({ type }) => BROOD_WAR.units[type]
const hasTrait = (unit, trait) => getUnitType(unit).traits.includes(trait)
const getCenter = (building) =>
  building.tile.map((coordinate, axis) => 32 * coordinate + 16 * getUnitType(building).tiles[axis])
const listTiles = ({ tile: [x, y] }, [width, height]) =>
  Array.from({ length: width * height }, (_, index) => [x + (index % width), y + Math.floor(index / width)])
const getFootprintTiles = (building) => listTiles(building, getUnitType(building).tiles)

function isBuildable(map, [x, y]) {
  if (x < 0 || y < 0 || x >= map.width || y >= map.height || !map.buildable[y * map.width + x]) return false
  return listTiles({ tile: [4 * x, 4 * y] }, [4, 4]).every(
    ([cellX, cellY]) => map.walkable[cellY * 4 * map.width + cellX],
  )
}

function hasPower(building, pylon) {
  const [dx, dy] = getCenter(building).map((coordinate, axis) => coordinate - getCenter(pylon)[axis])
  if (Math.abs(dx) >= 256 || Math.abs(dy) >= 160) return false
  const [column, rowWidth] = [Math.floor((dx + 256) / 32), POWER_ROWS[Math.floor((dy + 160) / 32)]]
  return column >= 8 - rowWidth / 2 && column < 8 + rowWidth / 2
}

function hasCreep(map, [x, y], source) {
  const [dx, dy] = [32 * x + 16 - getCenter(source)[0], 32 * y + 16 - getCenter(source)[1]]
  return 25 * dx * dx + 64 * dy * dy <= 25 * 320 * 320 && map.buildable[(y + 1) * map.width + x] !== 0
}

function isTooCloseToResource(townHall, resource) {
  const [dx, dy] = resource.tile.map((coordinate, axis) => coordinate - townHall.tile[axis])
  return hasTrait(resource, 'geyser')
    ? dx > -7 && dx < 7 && dy > -5 && dy < 6
    : hasTrait(resource, 'mineral') && dx > -5 && dx < 7 && dy > -4 && dy < 6
}

/**
 * Returns the rule violations from placing `buildings` in order next to the start's `townHall`; empty if all are legal.
 */
export function findPlacementViolations(map, townHall, buildings) {
  const neutrals = map.neutrals.map((neutral) => ({
    ...neutral,
    tile: neutral.position.map((coordinate, axis) =>
      Math.floor((coordinate - 16 * getUnitType(neutral).tiles[axis]) / 32),
    ),
  }))
  const occupiedTiles = new Set(
    [townHall, ...neutrals.filter((neutral) => hasTrait(neutral, 'building'))].flatMap(getFootprintTiles).map(String),
  )
  const placedBuildings = [townHall]
  const violations = []
  for (const building of buildings) {
    const addViolation = (rule) => violations.push(`${getUnitType(building).label} at ${building.tile}: ${rule}`)
    const addonTiles =
      getUnitType(building).label === 'Factory'
        ? listTiles({ tile: [building.tile[0] + 4, building.tile[1] + 1] }, [2, 2])
        : []
    const tiles = [...getFootprintTiles(building), ...addonTiles]
    if (!tiles.every((tile) => isBuildable(map, tile))) addViolation('ground')
    if (tiles.some((tile) => occupiedTiles.has(String(tile)))) addViolation('overlap')
    if (hasTrait(building, 'townHall') && neutrals.some((resource) => isTooCloseToResource(building, resource)))
      addViolation('resources')
    if (
      hasTrait(building, 'needsPower') &&
      !placedBuildings.some(
        (otherBuilding) => hasTrait(otherBuilding, 'givesPower') && hasPower(building, otherBuilding),
      )
    )
      addViolation('power')
    const isOnCreep = (tile) =>
      placedBuildings.some(
        (otherBuilding) => hasTrait(otherBuilding, 'spreadsCreep') && hasCreep(map, tile, otherBuilding),
      )
    if (hasTrait(building, 'needsCreep') && !tiles.every(isOnCreep)) addViolation('creep')
    for (const tile of tiles) occupiedTiles.add(String(tile))
    placedBuildings.push(building)
  }
  return violations
}
