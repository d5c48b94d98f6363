import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { CELL_SIZE, type Pixel } from '../../../../grid/coordinates.ts'
import type { Terrain } from '../../../../terrain/terrain.ts'
import { clampToMap, isOnMap } from '../../../../tracking/movement/map-bounds.ts'
import type { Order, OrderKind } from '../../../../tracking/movement/movement-spec.ts'
import { COMPLETED, FLYING } from '../../../../tracking/unit-tracks.ts'
import { isBuildingCommand } from '../commands/command-predicates.ts'
import { isClick, getOrderId, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { ORDER, UNIT_TYPES, UNIT } from '../ids.ts'
import {
  addOrder,
  getFormAtFrame,
  getBuildingPosition,
  type UnitLifecycle,
  type LifecycleIndexLookup,
} from '../lifecycle/unit-lifecycle.ts'
import { UNSIEGE_FRAMES } from '../lifecycle/unit-changes.ts'
import type { BuildSite } from '../tag-assignment/build-sites.ts'

/** The distance from the target at which a worker mines or builds, and at which a spell is cast. */
const WORKER_RANGE_PIXELS = 48
const SPELL_RANGE_PIXELS = 256
/** Units sent to one point are arranged in a golden-angle spiral around it, scaled by this multiple of their radius. */
const FORMATION_SPACING_FACTOR = 1.3
const GOLDEN_ANGLE_RADIANS = Math.PI * (3 - Math.sqrt(5))
const SPIRAL_OFFSETS = Array.from({ length: 24 }, (_, index): Pixel => {
  const radius = Math.sqrt(index)
  return [radius * Math.cos(index * GOLDEN_ANGLE_RADIANS), radius * Math.sin(index * GOLDEN_ANGLE_RADIANS)]
})

const ORDER_KIND_BY_ID = new Map<number, OrderKind>([
  [ORDER.move, 'move'],
  [ORDER.follow, 'move'],
  [ORDER.gather, 'move'],
  [ORDER.repair, 'move'],
  [ORDER.layMine, 'move'],
  [ORDER.heal, 'move'],
  [ORDER.consume, 'move'],
  [ORDER.attackMove, 'attackMove'],
  [ORDER.healMove, 'attackMove'],
  [ORDER.patrol, 'patrol'],
  [ORDER.attack, 'attack'],
  [ORDER.attackFogged, 'attack'],
  [ORDER.carrierAttack, 'attack'],
  [ORDER.reaverAttack, 'attack'],
  [ORDER.unloadAt, 'unload'],
])
const STOPPING_COMMAND_KINDS = new Set([
  'stop',
  'reaverStop',
  'carrierStop',
  'siege',
  'burrow',
  'unitMorph',
  'mergeArchon',
  'mergeDarkArchon',
])

type MutableOrder = { -readonly [Field in keyof Order]: Order[Field] }

export interface MotionContext {
  readonly game: EstimationInput
  readonly lifecycles: readonly UnitLifecycle[]
  readonly getLifecycleIndex: LifecycleIndexLookup
  readonly buildSites: ReadonlyMap<ResolvedCommand, BuildSite>
  /** The team of each slot. */
  readonly teams: readonly number[]
  /** By slot, the frame from which overlords can transport units. Slots without the upgrade are absent. */
  readonly ventralSacsFrames: ReadonlyMap<number, number>
}

function canTransport({ ventralSacsFrames }: MotionContext, lifecycle: UnitLifecycle, frame: number): boolean {
  const { type } = getFormAtFrame(lifecycle, frame)
  return type.id === UNIT.overlord
    ? frame >= (ventralSacsFrames.get(lifecycle.slot) ?? Infinity)
    : hasTrait(type, 'transport')
}

function classifyRightClick(
  context: MotionContext,
  lifecycle: UnitLifecycle,
  target: UnitLifecycle,
  frame: number,
): OrderKind {
  if (context.teams[target.slot] !== context.teams[lifecycle.slot]) return 'attack'
  const [unitForm, targetForm] = [getFormAtFrame(lifecycle, frame), getFormAtFrame(target, frame)]
  if (target.slot !== lifecycle.slot) return 'move'
  if (unitForm.flags & FLYING)
    return canTransport(context, lifecycle, frame) &&
      targetForm.type.speed &&
      !(targetForm.flags & FLYING) &&
      !hasTrait(targetForm.type, 'building')
      ? 'load'
      : 'move'
  const canEnterBunker = targetForm.type.id === UNIT.bunker && unitForm.type.builtBy === UNIT_TYPES[UNIT.marine].builtBy
  return canEnterBunker || canTransport(context, target, frame) ? 'board' : 'move'
}

function convertToOrder(
  context: MotionContext,
  lifecycle: UnitLifecycle,
  resolved: ResolvedCommand,
  type: UnitType,
): Order | null {
  const { command, frame } = resolved
  const queued = 'queued' in command && command.queued
  const order: MutableOrder = { frame, kind: 'move', x: 0, y: 0, target: undefined, queued, range: undefined }
  if (isClick(command)) {
    if (
      isBuildingCommand(resolved) ||
      (resolved.target === lifecycle.taggedUnit && getOrderId(resolved) !== ORDER.unloadAt)
    )
      return null
    const point = clampToMap(context.game.terrain, command.position)
    order.x = point[0]
    order.y = point[1]
    resolveClickOrder(order, context, lifecycle, resolved, type)
  } else if (command.kind === 'build') {
    const site = context.buildSites.get(resolved)
    if (!site || hasTrait(site.type, 'addon')) return null
    order.x = site.position[0]
    order.y = site.position[1]
    order.range = WORKER_RANGE_PIXELS
  } else if (command.kind === 'holdPosition') order.kind = 'hold'
  else if (STOPPING_COMMAND_KINDS.has(command.kind)) order.kind = 'stop'
  else return null
  return order
}

/** Sets the kind, target, range and formation offset of `order` for one unit that received a click command. */
function resolveClickOrder(
  order: MutableOrder,
  context: MotionContext,
  lifecycle: UnitLifecycle,
  resolved: ResolvedCommand,
  type: UnitType,
): void {
  const target = context.getLifecycleIndex(resolved.target)
  const orderId = getOrderId(resolved)
  const kind =
    orderId >= 0
      ? ORDER_KIND_BY_ID.get(orderId)
      : target === undefined
        ? 'move'
        : classifyRightClick(context, lifecycle, context.lifecycles[target], resolved.frame)
  if (!kind) order.range = SPELL_RANGE_PIXELS
  else if (kind === 'unload') order.kind = kind
  else if (kind === 'attack' && !type.groundWeapon && !type.airWeapon) order.target = target
  else {
    order.kind = kind
    order.target = target
    if (!resolved.target)
      applyFormationOffset(
        order,
        context.game.terrain,
        type,
        resolved.selection.members.indexOf(lifecycle.taggedUnit as TaggedUnit),
      )
    else if (target === undefined && kind !== 'attack') order.range = WORKER_RANGE_PIXELS
  }
}

/**
 * Offsets the destination of `order` by spiral position `memberIndex`, unless the result is off the map or in another
 * area.
 */
function applyFormationOffset(
  order: MutableOrder,
  { width, areaId }: Terrain,
  type: UnitType,
  memberIndex: number,
): void {
  const spacing = FORMATION_SPACING_FACTOR * (hasTrait(type, 'flyer') ? 8 : type.box[0])
  const x = order.x + Math.round(SPIRAL_OFFSETS[memberIndex][0] * spacing)
  const y = order.y + Math.round(SPIRAL_OFFSETS[memberIndex][1] * spacing)
  if (x < 0 || x >= width * CELL_SIZE || y < 0) return
  if (areaId[(y >> 3) * width + (x >> 3)] !== areaId[(order.y >> 3) * width + (order.x >> 3)]) return
  order.x = x
  order.y = y
}

/**
 * Returns the position of the paired canal if `lifecycles[index]` is a nydus canal of the command's player and the pair
 * is complete.
 */
function findNydusExit(
  { lifecycles, getLifecycleIndex }: MotionContext,
  index: number,
  { frame, slot }: ResolvedCommand,
): Pixel | undefined {
  const canal = lifecycles[index]
  if (getFormAtFrame(canal, frame).type.id !== UNIT.nydus || canal.slot !== slot) return undefined
  const entranceUnit = canal.forms[0].type.id === UNIT.nydus && canal.producer
  const pairedCanal = entranceUnit
    ? lifecycles[getLifecycleIndex(entranceUnit) ?? index]
    : lifecycles.findLast(({ producer, forms }) => producer === canal.taggedUnit && forms[0].frame < frame)
  return pairedCanal && pairedCanal !== canal && getFormAtFrame(pairedCanal, frame).flags & COMPLETED
    ? getBuildingPosition(pairedCanal, frame)
    : undefined
}

/** Converts a unit's commands to `lifecycle.orders`, and the clicks on it to `lifecycle.observations`. */
export function addOrders(context: MotionContext, lifecycle: UnitLifecycle): void {
  const { taggedUnit, orders, observations } = lifecycle
  if (!taggedUnit) return
  for (const resolved of taggedUnit.commands) {
    const { type, flags, isImmobile } = getFormAtFrame(lifecycle, resolved.frame)
    const isStationary = isImmobile || type.id === UNIT.siegedTank || (hasTrait(type, 'building') && !(flags & FLYING))
    // A tank that is unsieging keeps the order and executes it afterward.
    const order =
      isStationary && getFormAtFrame(lifecycle, resolved.frame + UNSIEGE_FRAMES).type === type
        ? null
        : convertToOrder(context, lifecycle, resolved, type)
    if (!order) continue
    orders.push(order)
    const exitPosition =
      order.kind === 'move' &&
      order.target !== undefined &&
      !(flags & FLYING) &&
      findNydusExit(context, order.target, resolved)
    if (exitPosition)
      addOrder(lifecycle, {
        frame: resolved.frame,
        kind: 'warp',
        x: exitPosition[0],
        y: exitPosition[1] + 48,
        queued: true,
      })
  }
  for (const { command, frame } of taggedUnit.targetingCommands) {
    const { type, flags } = getFormAtFrame(lifecycle, frame)
    if (command.kind === 'unload') addOrder(lifecycle, { frame, kind: 'disembark' })
    if (
      !('position' in command) ||
      frame < lifecycle.forms[0].frame ||
      (hasTrait(type, 'building') && !(flags & FLYING))
    )
      continue
    const [x, y] = command.position
    if (isOnMap(context.game.terrain, command.position))
      observations.push({ frame, x, y, tolerancePixels: 40 + Math.max(type.box[0], type.box[1]) })
  }
}
