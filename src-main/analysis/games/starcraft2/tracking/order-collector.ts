// Converts commands to orders for the movement simulation, and to the position observations that they imply.
import { hasTrait } from '../../../model/unit-types.ts'
import { TILE_SIZE, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { createInputError } from '../../../input-error.ts'
import type { Order, OrderKind } from '../../../tracking/movement/movement-spec.ts'
import { LIMITS } from '../limits.ts'
import { createMessage } from '../../../model/message.ts'
import type { Command } from './commands.ts'
import { isAlive, getOwnerSlot, getUnitState, type UnitLifecycle, getInitialType } from './lifecycles.ts'

/** An order that is replaced within this many frames has no effect. */
const MIN_ORDER_FRAMES = 6
/** The `range` of the order that a cast gives. */
export const SPELL_RANGE_PIXELS = 5 * TILE_SIZE
/** The mean distance between the centers of a resource and of a worker that mines it. */
const MINING_RANGE_PIXELS = 2 * TILE_SIZE
const CLICK_TOLERANCE_PIXELS = 8

/** A worker's ability command that may have placed a building. */
export interface BuildCommandCandidate {
  readonly frame: Frame
  readonly point: Pixel
  readonly workers: readonly UnitLifecycle[]
  readonly queued: boolean
}

/** A right click with a building or an egg selected, which sets a rally point. */
export interface RallyOrder extends Order {
  readonly targetsResource: boolean
}

/**
 * Appends each command's orders and observations to the lifecycles concerned, and collects build commands, rally points
 * and landings.
 */
export class OrderCollector {
  readonly buildCommands: BuildCommandCandidate[] = []
  readonly rallies = new Map<UnitLifecycle, RallyOrder[]>()
  /** The landing or rooting commands of each lifted or uprooted building. */
  readonly landings = new Map<UnitLifecycle, { frame: Frame; point: Pixel }[]>()
  readonly #lifecycles: ReadonlyMap<number, UnitLifecycle>
  readonly #moverIndexes: ReadonlyMap<UnitLifecycle, number>
  readonly #resourceTags: ReadonlySet<number>
  readonly #teams: ReadonlyMap<number, number>
  readonly #passengers = new Set<UnitLifecycle>()
  #orderCount = 0

  /**
   * `lifecycles` is keyed by tag and `teams` by slot. `moverIndexes` has the index of each unit that can be followed or
   * attacked.
   */
  constructor(
    lifecycles: ReadonlyMap<number, UnitLifecycle>,
    moverIndexes: ReadonlyMap<UnitLifecycle, number>,
    resourceTags: ReadonlySet<number>,
    teams: ReadonlyMap<number, number>,
  ) {
    this.#lifecycles = lifecycles
    this.#moverIndexes = moverIndexes
    this.#resourceTags = resourceTags
    this.#teams = teams
  }

  addCommand(command: Command): void {
    const { frame, action, point, queued } = command
    if (!point && action !== 'stop' && action !== 'hold') return
    this.#orderCount += command.selectedTags.length
    if (this.#orderCount > LIMITS.orders) throw createInputError('starcraft2.tooManyOrders', { limit: LIMITS.orders })
    const selectedUnits = command.selectedTags
      .flatMap((tag) => this.#lifecycles.get(tag) ?? [])
      .filter((lifecycle) => isAlive(lifecycle, frame))
    const target = this.#lifecycles.get(command.target ?? 0)
    const [x, y] = point ?? [0, 0]
    if (target && command.isTargetCurrent)
      target.observations.push({
        frame,
        x,
        y,
        tolerancePixels: CLICK_TOLERANCE_PIXELS,
        message: createMessage('evidence.clicked'),
      })

    const isAbility = action === 'ability' || action === 'unload'
    const workers = isAbility
      ? selectedUnits.filter((lifecycle) => hasTrait(getUnitState(lifecycle, frame).type, 'worker'))
      : []
    if (point && workers.length > 0) this.buildCommands.push({ frame, point, workers, queued })
    const isSameType = selectedUnits.every((lifecycle) => getInitialType(lifecycle) === selectedUnits[0].states[0].type)
    const orderFields = { frame, x, y, queued, target: target && this.#moverIndexes.get(target) }
    const targetsResource =
      this.#resourceTags.has(command.target ?? 0) || (!!target && hasTrait(getInitialType(target), 'refinery'))

    for (const lifecycle of selectedUnits) {
      const { type } = getUnitState(lifecycle, frame)
      const isBuilding = hasTrait(type, 'building')
      if (type.name === 'EGG' || (isBuilding && type.speed === 0)) {
        if (action === 'rightClick')
          this.rallies.getOrInsert(lifecycle, []).push({ ...orderFields, kind: 'move', targetsResource })
      } else if (!isAbility) {
        const isMining = targetsResource && hasTrait(type, 'worker')
        const kind = getOrderKind(command, lifecycle, target, this.#teams)
        this.#addOrder(
          lifecycle,
          isMining ? { frame, x, y, queued, kind: 'move', range: MINING_RANGE_PIXELS } : { ...orderFields, kind },
        )
      } else if (isBuilding && point) {
        this.landings.getOrInsert(lifecycle, []).push({ frame, point })
        this.#addOrder(lifecycle, { frame, x, y, queued, kind: 'move' })
      } else if (action === 'unload' && hasTrait(type, 'transport')) {
        // Unloading on the move does not change the transport's path.
        if (target === lifecycle) this.#unloadPassengers(lifecycle, frame)
        else this.#addOrder(lifecycle, { frame, x, y, queued, kind: 'unload' })
      } else if (
        type.name === 'STALKER' ||
        (isSameType && workers.length === 0 && (selectedUnits.length === 1 || !target))
      ) {
        this.#addOrder(lifecycle, {
          ...orderFields,
          kind: 'move',
          range: type.name === 'STALKER' ? 0 : SPELL_RANGE_PIXELS,
        })
      }
    }
  }

  #addOrder(lifecycle: UnitLifecycle, order: Order): void {
    const { orders } = lifecycle
    // A passenger cannot receive commands, so a new order implies that it has been unloaded.
    if (this.#passengers.delete(lifecycle)) orders.push({ ...order, kind: 'disembark' })
    if (order.kind === 'board') this.#passengers.add(lifecycle)
    const lastOrder = orders.at(-1)
    if (
      lastOrder &&
      !order.queued &&
      lastOrder.kind !== 'disembark' &&
      order.frame - lastOrder.frame < MIN_ORDER_FRAMES
    ) {
      orders[orders.length - 1] = { ...order, frame: lastOrder.frame }
    } else orders.push(order)
  }

  #unloadPassengers(transport: UnitLifecycle, frame: Frame): void {
    const transportIndex = this.#moverIndexes.get(transport)
    for (const lifecycle of this.#passengers) {
      if (lifecycle.orders.at(-1)?.target !== transportIndex) continue
      lifecycle.orders.push({ frame, x: 0, y: 0, kind: 'disembark' })
      this.#passengers.delete(lifecycle)
    }
  }
}

function getOrderKind(
  { action, frame }: Command,
  lifecycle: UnitLifecycle,
  target: UnitLifecycle | undefined,
  teams: ReadonlyMap<number, number>,
): OrderKind {
  if (action === 'attack') return target ? 'attack' : 'attackMove'
  if (action === 'patrol' || action === 'hold' || action === 'stop') return action
  if (action !== 'rightClick' || !target || target === lifecycle) return 'move'
  const [ownerSlot, targetOwnerSlot] = [getOwnerSlot(lifecycle, frame), getOwnerSlot(target, frame)]
  if (ownerSlot !== targetOwnerSlot) return teams.get(ownerSlot) === teams.get(targetOwnerSlot) ? 'move' : 'attack'
  const [unitType, targetType] = [lifecycle, target].map((unit) => getUnitState(unit, frame).type)
  const canCarry = hasTrait(targetType, 'transport') || (targetType.name === 'BUNKER' && !hasTrait(unitType, 'worker'))
  return canCarry && !hasTrait(unitType, 'flyer') ? 'board' : 'move'
}
