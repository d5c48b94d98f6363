// Build order steps. A step executes only when the game would accept it: resources, supply, prerequisites, an idle
// producer and a valid placement.
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import type { UnitType } from '../../src-main/analysis/model/rules.ts'
import { getBuildingCenter, hasTrait, getBuildingTile } from '../../src-main/analysis/model/unit-types.ts'
import { getDistance, type Pixel, type Tile } from '../../src-main/analysis/grid/coordinates.ts'
import { getUnitType, type ScriptedPlayer, type ScriptedUnit } from './scripted-player.ts'

/** Attempts the step on the current frame, and returns true if it was executed. */
export type BuildStep = (player: ScriptedPlayer) => boolean

const PLACE_BUILDING_ORDERS = { Terran: 30, Protoss: 31, addon: 36 }
/** The assumed ratio of path length to straight-line distance. */
const PATH_LENGTH_FACTOR = 1.25
const PYLON_RANGE_PIXELS = [192, 128]

const sumSupply = (units: ScriptedUnit[], field: 'supply' | 'supplyProvided') =>
  units.reduce((total, { type }) => total + type[field], 0)

const hasPrerequisites = (player: ScriptedPlayer, type: UnitType) =>
  type.requires.every((id) => player.getCompletedUnits((ownedType) => ownedType.id === id).length)

function isPowered(player: ScriptedPlayer, type: UnitType, tile: Tile): boolean {
  const center = getBuildingCenter(type, tile)
  const isInPylonRange = ({ position }: ScriptedUnit) =>
    PYLON_RANGE_PIXELS.every((range, axis) => Math.abs(position[axis] - center[axis]) < range)
  return (
    !hasTrait(type, 'needsPower') ||
    player.getCompletedUnits((ownedType) => hasTrait(ownedType, 'givesPower')).some(isInPylonRange)
  )
}

export const createTrainStep =
  (name: string): BuildStep =>
  (player) => {
    const type = getUnitType(name)
    const addon = type.requires.find((id) => hasTrait(BROOD_WAR.units[id], 'addon'))
    const producers = player.getIdleUnits(type.builtBy).filter((producer) => addon === undefined || producer.addon)
    const producer = producers.find((candidate) => !candidate.addon) ?? producers.at(0)
    const freeSupply =
      sumSupply(
        player.getCompletedUnits(() => true),
        'supplyProvided',
      ) - sumSupply(player.units, 'supply')
    if (!producer || freeSupply < type.supply || !hasPrerequisites(player, type) || !player.trySpend(type)) return false
    player.selectUnits([producer])
    player.issueCommand({ kind: 'train', type: type.id })
    const unit = player.addUnit(
      type,
      producer.position,
      (producer.idleFrame = player.world.frame + type.buildFrames + 10),
    )
    unit.tag = player.world.allocateTag()
    // The tank's turret is a separate unit, so it consumes a tag.
    if (type.label === 'Siege Tank') player.world.allocateTag()
    if (hasTrait(type, 'worker')) {
      player.world.scheduleOnce(type.buildFrames + 20, () => {
        if (unit.idleFrame <= player.world.frame) player.sendToMine([unit], producer.position)
      })
    }
    return true
  }

function tryConstruct(player: ScriptedPlayer, type: UnitType, tile: Tile | null): boolean {
  const { world } = player
  if (!tile || !hasPrerequisites(player, type) || !player.trySpend(type)) return false
  const position = getBuildingCenter(type, tile)
  const [worker] = player
    .getIdleUnits(player.workerType.id)
    .sort((a, b) => getDistance(a.position, position) - getDistance(b.position, position))
  const travelFrames =
    Math.round((PATH_LENGTH_FACTOR * getDistance(worker.position, position)) / worker.type.speed) + 12
  const building = player.addUnit(type, position, world.frame + travelFrames + type.buildFrames)
  const isTerran = type.race === 'Terran'
  world.reserveFootprint(type, tile)
  worker.idleFrame = (isTerran ? building.completionFrame : world.frame + travelFrames) + travelFrames
  player.selectUnits([worker])
  player.issueCommand({ kind: 'rightClick', position })
  world.scheduleOnce(travelFrames - 12, () => {
    player.selectUnits([worker])
    player.issueCommand({
      kind: 'build',
      order: isTerran ? PLACE_BUILDING_ORDERS.Terran : PLACE_BUILDING_ORDERS.Protoss,
      tile,
      type: type.id,
    })
  })
  world.scheduleOnce(travelFrames, () => {
    building.tag = hasTrait(type, 'refinery') ? player.findNearestResource('geyser', position).tag : world.allocateTag()
  })
  world.scheduleOnce(travelFrames + (isTerran ? type.buildFrames : 0) + 30, () => {
    player.sendToMine([worker], worker.position)
  })
  if (hasTrait(type, 'refinery')) {
    world.scheduleOnce(travelFrames + type.buildFrames + 40, () => {
      player.selectUnits(player.getIdleUnits(player.workerType.id).slice(-3))
      player.issueCommand({ kind: 'rightClick', position, target: building.tag })
    })
  }
  return true
}

export const createBuildStep =
  (name: string, tile: Tile): BuildStep =>
  (player) =>
    tryConstruct(player, getUnitType(name), tile)

export const createBuildNearStep =
  (name: string, targetTile: Tile): BuildStep =>
  (player) => {
    const type = getUnitType(name)
    const isSuitable = (tile: Tile) => isPowered(player, type, tile)
    return (
      player.minerals >= type.minerals &&
      tryConstruct(player, type, player.world.findPlacementNear(type, targetTile, isSuitable))
    )
  }

/** Builds a town hall at `base`, or a refinery on the nearest geyser. */
export const createBaseBuildStep =
  (name: string, base: Pixel): BuildStep =>
  (player) => {
    const type = getUnitType(name)
    return tryConstruct(
      player,
      type,
      getBuildingTile(type, hasTrait(type, 'refinery') ? player.findNearestResource('geyser', base).position : base),
    )
  }

export const createAddonStep =
  (name: string): BuildStep =>
  (player) => {
    const type = getUnitType(name)
    const parent = player.getIdleUnits(type.builtBy).find(({ addon }) => !addon)
    if (!parent || !hasPrerequisites(player, type) || !player.trySpend(type)) return false
    const [x, y] = getBuildingTile(parent.type, parent.position)
    const tile = [x + 4, y + 1] as const
    player.world.reserveFootprint(type, tile)
    player.selectUnits([parent])
    player.issueCommand({ kind: 'build', order: PLACE_BUILDING_ORDERS.addon, tile, type: type.id })
    parent.addon = player.addUnit(
      type,
      getBuildingCenter(type, tile),
      (parent.idleFrame = player.world.frame + type.buildFrames + 20),
    )
    parent.addon.tag = player.world.allocateTag()
    return true
  }

export const createResearchStep =
  (name: string): BuildStep =>
  (player) => {
    const technology = [...BROOD_WAR.techs, ...BROOD_WAR.upgrades].find((candidate) => candidate.name === name)
    if (!technology) throw new Error(`No tech or upgrade is named ${name}`)
    const researchBuilding = player.getIdleUnits(technology.at).at(0)
    if (!researchBuilding || !player.trySpend(technology.levels[0])) return false
    player.selectUnits([researchBuilding])
    player.issueCommand({ kind: BROOD_WAR.techs.includes(technology) ? 'tech' : 'upgrade', id: technology.id })
    player.researchCompletionFrames.set(
      name,
      (researchBuilding.idleFrame = player.world.frame + technology.levels[0].frames + 10),
    )
    return true
  }

/**
 * Schedules `steps` in order. Also trains workers up to `maxWorkers`, runs `supplyStep` before supply runs out, and
 * cycles through production buildings by hotkey.
 */
export function scheduleBuildOrder(
  player: ScriptedPlayer,
  steps: readonly BuildStep[],
  { maxWorkers, supplyStep }: { maxWorkers: number; supplyStep: BuildStep },
): void {
  let stepIndex = 0
  player.sendToMine(player.getIdleUnits(player.workerType.id), player.units[0].position)
  player.world.scheduleRepeating(12, () => {
    const usedSupply = sumSupply(player.units, 'supply')
    const countedUnits = player.units.filter(
      ({ type, completionFrame }) => !hasTrait(type, 'townHall') || completionFrame <= player.world.frame,
    )
    const freeSupply = sumSupply(countedUnits, 'supplyProvided') - usedSupply
    if (usedSupply > 12 && freeSupply < 1 + usedSupply / 7 && !supplyStep(player) && freeSupply < 2 + usedSupply / 14)
      return
    if (player.units.filter(({ type }) => type === player.workerType).length < maxWorkers)
      createTrainStep(player.workerType.name)(player)
    if (steps.at(stepIndex)?.(player)) stepIndex++
  })
  player.world.scheduleRepeating(41, () => {
    const producers = player.getCompletedUnits(
      (type) =>
        BROOD_WAR.units.some((productType) => productType.builtBy === type.id && productType.supply > 0) &&
        hasTrait(type, 'building'),
    )
    const producerIndex = player.world.frame % Math.min(producers.length, 5)
    if (player.controlGroups.has(5 + producerIndex)) player.selectUnits([producers[producerIndex]])
    else player.assignControlGroup(5 + producerIndex, [producers[producerIndex]])
  })
}

/** Blocks the following steps until the player's used supply reaches `usedSupply`. */
export const createSupplyWaitStep =
  (usedSupply: number): BuildStep =>
  (player) =>
    sumSupply(player.units, 'supply') >= usedSupply
