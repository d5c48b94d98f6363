import type { GameRules, Race, UnitType } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'
import type { Frame, Tile } from '../../grid/coordinates.ts'
import { compareByFrame } from '../../tracking/timeline.ts'
import type { BuildStep, PlayerSituation, SupplyGain, WallContext, WallBuilding } from '../wall.ts'
import type { SearchProblem } from './search-problem.ts'

/** Returns the cost of one order. Gas and minerals are summed because workers gather both at about the same rate. */
const getOrderCost = ({ costsAreTotals }: GameRules, type: UnitType): number =>
  (type.minerals + type.gas) * (costsAreTotals && hasTrait(type, 'twoPerEgg') ? 2 : 1)

/** Returns the free supply at the start of a game. A race whose supply provider is a unit starts with one. */
function getInitialSupply({ rules: { units }, wallRules }: WallContext, race: Race): number {
  const { townHall, supplyProvider, worker } = wallRules.races[race]
  const unitSupply = hasTrait(units[supplyProvider], 'building') ? 0 : units[supplyProvider].supplyProvided
  return units[townHall].supplyProvided + unitSupply - wallRules.economy.initialWorkerCount * units[worker].supply
}

/**
 * Simulates one base that trains workers up to `openingWorkerCount`, then starts each scheduled item as soon as its
 * cost, prerequisites and supply allow.
 */
export class BuildOrderSimulator {
  readonly steps: BuildStep[] = []
  readonly #context: WallContext
  readonly #race: Race
  /** The frame at which the first item of each type completes. */
  readonly #completionFrameByType = new Map<number, Frame>()
  readonly #incomePerFrame: number
  readonly #supplyGains: SupplyGain[]
  /** The supply of the simulated units. */
  #usedSupply = 0
  #frame: Frame
  #resources: number

  constructor(context: WallContext, race: Race, openingWorkerCount: number, situation?: PlayerSituation) {
    const { economy, races } = context.wallRules
    const worker = context.rules.units[races[race].worker]
    this.#context = context
    this.#race = race
    this.#frame = situation?.frame ?? 0
    let workerCount = situation?.workers ?? economy.initialWorkerCount
    this.#resources = situation?.minerals ?? (this.#frame ? 0 : economy.initialMinerals)
    const initialGain = { frame: 0, supply: situation ? Infinity : getInitialSupply(context, race) }
    this.#supplyGains = [...(situation?.supplyGains ?? [initialGain])]
    for (workerCount = Math.max(1, workerCount); workerCount < openingWorkerCount; workerCount++) {
      this.#usedSupply += worker.supply
      const waitFrames = Math.max(0, worker.minerals - this.#resources) / (workerCount * economy.incomePerWorkerFrame)
      this.#resources +=
        (waitFrames + worker.buildFrames) * workerCount * economy.incomePerWorkerFrame - worker.minerals
      this.#frame += waitFrames + worker.buildFrames
    }
    this.#incomePerFrame = workerCount * economy.incomePerWorkerFrame
    for (const [type, frame] of Object.entries(situation?.readyFrameByType ?? {}))
      this.#completionFrameByType.set(+type, frame)
    for (const type of [races[race].townHall, worker.id]) this.#completionFrameByType.set(type, 0)
  }

  hasType(type: number): boolean {
    return this.#completionFrameByType.has(type)
  }

  getPrerequisites(typeId: number): number[] {
    const { rules, wallRules } = this.#context
    const type = rules.units[typeId]
    return [
      ...(hasTrait(type, 'needsPower') ? [wallRules.power.source] : []),
      ...type.requires.filter((prerequisite) => !hasTrait(rules.units[prerequisite], 'egg')),
      ...(type.gas ? [wallRules.races[this.#race].refinery] : []),
    ]
  }

  /** Schedules `typeId` after its prerequisites, scheduling any that are missing. Returns its completion frame. */
  scheduleProduction(typeId: number, tile: Tile | null = null, minStartFrame: Frame = 0): Frame {
    const type = this.#context.rules.units[typeId]
    const cost = getOrderCost(this.#context.rules, type)
    const earliestFrame = Math.max(
      minStartFrame,
      ...this.getPrerequisites(typeId).map(
        (prerequisite) => this.#completionFrameByType.get(prerequisite) ?? this.scheduleProduction(prerequisite),
      ),
      this.#reserveSupply(type),
    )
    const startFrame = Math.ceil(
      Math.max(earliestFrame, this.#frame + Math.max(0, cost - this.#resources) / this.#incomePerFrame),
    )
    this.#resources += (startFrame - this.#frame) * this.#incomePerFrame - cost
    this.#frame = startFrame
    const endFrame = startFrame + type.buildFrames
    if (!this.hasType(typeId)) this.#completionFrameByType.set(typeId, endFrame)
    if (type.supplyProvided > 0) this.#supplyGains.push({ frame: endFrame, supply: type.supplyProvided })
    // A Zerg building consumes its worker.
    if (this.#race === 'Zerg' && type.builtBy === this.#context.wallRules.races.Zerg.worker) this.#usedSupply--
    this.steps.push({ type: typeId, tile, isPlug: type.supply > 0, begins: startFrame, ends: endFrame })
    return endFrame
  }

  /** Returns the first frame with free supply for one order of `type`, scheduling a supply provider if there is none. */
  #reserveSupply(type: UnitType): Frame {
    if (type.supply === 0) return 0
    this.#usedSupply += type.supply * (hasTrait(type, 'twoPerEgg') ? 2 : 1)
    for (;;) {
      let gainedSupply = 0
      const gain = this.#supplyGains
        .sort(compareByFrame)
        .find(({ supply }) => (gainedSupply += supply) >= this.#usedSupply)
      if (gain) return gain.frame
      this.scheduleProduction(this.#context.wallRules.races[this.#race].supplyProvider)
    }
  }
}

/**
 * Sorts existing buildings first, then the town hall, the power or supply building, and the rest by descending build
 * time (so a gate is early). Buildings that require another piece or gas are last. A creep source always precedes the
 * buildings on its creep.
 */
export function sortByBuildOrder(
  { context: { rules, wallRules }, creepCoverage, fixedBuildings }: SearchProblem,
  buildings: readonly WallBuilding[],
): WallBuilding[] {
  const supplyBuilding =
    buildings.find(({ role }) => role === 'power') ??
    buildings.find(({ type, standing }) => !standing && rules.units[type].supplyProvided > 0)
  const getSortKey = (building: WallBuilding): number => {
    const type = rules.units[building.type]
    if (building.standing) return 0
    if (building.role === 'hall') return 1
    if (building === supplyBuilding || type.id === wallRules.power.source) return 2
    const hasPendingPrerequisite = buildings.some(
      (otherBuilding) =>
        !otherBuilding.standing &&
        otherBuilding.role !== 'hall' &&
        otherBuilding.type !== supplyBuilding?.type &&
        type.requires.includes(otherBuilding.type),
    )
    return 3 + +hasPendingPrerequisite + 1 / type.buildFrames + type.gas
  }
  const sorted = buildings.toSorted((a, b) => getSortKey(a) - getSortKey(b))
  return [
    ...sorted.filter(({ standing }) => standing),
    ...creepCoverage.sortByCreepDependency(
      fixedBuildings,
      sorted.filter(({ standing }) => !standing),
    ),
  ]
}
