import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import type { UnitType } from '../../src-main/analysis/model/rules.ts'
import { hasTrait, getBuildingTile, findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../src-main/analysis/grid/coordinates.ts'
import type { CommandSpec } from '../replay-writer/write-commands.ts'
import type { Simulation } from './simulation.ts'

export interface ScriptedUnit {
  readonly type: UnitType
  /** 0 for a building whose construction has not started. */
  tag: number
  /** The unit's creation position, or its last destination. */
  position: Pixel
  completionFrame: Frame
  /** The frame from which the unit is idle. An idle worker counts as mining. */
  idleFrame: Frame
  addon?: ScriptedUnit
}

export const getUnitType = (name: string): UnitType => findUnitType(BROOD_WAR, name)

// Income per worker per frame. A mineral patch gives the full rate to two workers and half the rate to a third.
const MINERALS_PER_WORKER_FRAME = 0.044
const GAS_PER_WORKER_FRAME = 0.068
const FRAMES_PER_COMMAND = 3

/** One player's units, resources and selection. Appends the player's commands to `world.commands`. */
export class ScriptedPlayer {
  readonly world: Simulation
  readonly slot: number
  readonly units: ScriptedUnit[] = []
  /** Keyed by hotkey number. */
  readonly controlGroups = new Map<number, ScriptedUnit[]>()
  /** Keyed by tech or upgrade name. */
  readonly researchCompletionFrames = new Map<string, Frame>()
  readonly workerType: UnitType
  minerals = 50
  gas = 0
  #selection: readonly ScriptedUnit[] = []
  #lastCommandFrame: Frame = 0

  constructor(world: Simulation, slot: number, townHallName: string, start: Pixel) {
    const townHall = getUnitType(townHallName)
    this.world = world
    this.slot = slot
    this.workerType = BROOD_WAR.units[townHall.builtBy ?? 0]
    world.reserveFootprint(townHall, getBuildingTile(townHall, start))
    for (const type of [townHall, ...new Array<UnitType>(4).fill(this.workerType)])
      this.addUnit(type, start, 0).tag = world.allocateTag()
    world.scheduleRepeating(1, () => {
      this.#collectIncome()
    })
  }

  addUnit(type: UnitType, position: Pixel, completionFrame: Frame): ScriptedUnit {
    const unit = { type, tag: 0, position, completionFrame, idleFrame: completionFrame }
    this.units.push(unit)
    return unit
  }

  getCompletedUnits(predicate: (type: UnitType) => boolean): ScriptedUnit[] {
    return this.units.filter(({ type, completionFrame }) => completionFrame <= this.world.frame && predicate(type))
  }

  getIdleUnits(typeId: number | null): ScriptedUnit[] {
    return this.getCompletedUnits((type) => type.id === typeId).filter(({ idleFrame }) => idleFrame <= this.world.frame)
  }

  findNearestResource(trait: 'mineral' | 'geyser', point: Pixel, rank = 0): Simulation['resources'][number] {
    const resources = this.world.resources.filter(({ type }) => hasTrait(type, trait))
    return resources.sort((a, b) => getDistance(a.position, point) - getDistance(b.position, point))[rank]
  }

  /** Deducts the cost and returns true, or returns false if the player cannot afford it. */
  trySpend({ minerals, gas }: { minerals: number; gas: number }): boolean {
    if (minerals > this.minerals || gas > this.gas) return false
    this.minerals -= minerals
    this.gas -= gas
    return true
  }

  issueCommand(command: CommandSpec): void {
    this.#lastCommandFrame = Math.max(this.#lastCommandFrame + FRAMES_PER_COMMAND, this.world.frame)
    this.world.commands.push({ ...command, frame: this.#lastCommandFrame, slot: this.slot })
  }

  /** Selects `units`, by hotkey if a control group contains exactly those units. */
  selectUnits(units: readonly ScriptedUnit[]): void {
    const hasSameUnits = (otherUnits: readonly ScriptedUnit[]) =>
      otherUnits.length === units.length && otherUnits.every((unit) => units.includes(unit))
    if (hasSameUnits(this.#selection)) return
    const [group] = [...this.controlGroups].find(([, members]) => hasSameUnits(members)) ?? []
    this.issueCommand(
      group === undefined
        ? { kind: 'select', tags: units.map(({ tag }) => tag) }
        : { kind: 'hotkey', action: 'select', group },
    )
    this.#selection = units
  }

  assignControlGroup(group: number, units: ScriptedUnit[]): void {
    this.selectUnits(units)
    this.issueCommand({ kind: 'hotkey', action: 'assign', group })
    this.controlGroups.set(group, units)
  }

  sendToMine(workers: readonly ScriptedUnit[], point: Pixel, queued = false): void {
    const { position, tag } = this.findNearestResource('mineral', point, workers[0].tag % 6)
    this.selectUnits(workers)
    this.issueCommand({ kind: 'rightClick', position, target: tag, queued })
  }

  removeUnit(unit: ScriptedUnit): void {
    this.units.splice(this.units.indexOf(unit), 1)
    this.world.releaseTag(unit.tag)
  }

  #collectIncome(): void {
    const gasWorkerCount = 3 * this.getCompletedUnits((type) => hasTrait(type, 'refinery')).length
    const mineralWorkerCount = this.getIdleUnits(this.workerType.id).length - gasWorkerCount
    const patchCount = 2 + 7 * this.getCompletedUnits((type) => hasTrait(type, 'townHall')).length
    this.minerals +=
      MINERALS_PER_WORKER_FRAME * Math.min(mineralWorkerCount, patchCount + mineralWorkerCount / 2, 2.5 * patchCount)
    this.gas += GAS_PER_WORKER_FRAME * gasWorkerCount
  }
}
