import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { applyUpgrades } from '../../../../model/upgrades.ts'
import type { UnitForm, ProximityConstraint, MovementSpec } from '../../../../tracking/movement/movement-spec.ts'
import { compareByFrame, findIndexAfter } from '../../../../tracking/timeline.ts'
import type { FinishedUpgrade } from '../../../../tracking/unit-tracks.ts'
import { BROOD_WAR } from '../../rules.ts'
import type { ResolvedCommand } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT } from '../ids.ts'
import {
  addOrder,
  getFormAtFrame,
  createLifecycleIndexLookup,
  getCompletionFrame,
  type UnitLifecycle,
} from '../lifecycle/unit-lifecycle.ts'
import type { BuildSite } from '../tag-assignment/build-sites.ts'
import { addOrders, type MotionContext } from './orders.ts'
import { addRallyOrders } from './rally-orders.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'

const VENTRAL_SACS_UPGRADE_ID = 24
const BUNKER_CAPACITY = 4
/** Damage taken up to this long before a unit's `aliveUntilFrame` counts toward its death. */
const DAMAGE_LOOKBACK_FRAMES = 48

const getCargoSize = (type: UnitType): number =>
  type.supply <= 1 && type.id !== UNIT.hydralisk
    ? 1
    : type.armorClasses.includes('Large') || type.id === UNIT.lurker
      ? 4
      : 2

/**
 * Returns a function that applies the owner's speed and range upgrades to a lifecycle's forms, splitting a form where
 * an upgrade finishes.
 */
function createFormUpgrader(upgrades: readonly FinishedUpgrade[]): (lifecycle: UnitLifecycle) => UnitForm[] {
  const histories = new Map<string, { frame: number; type: UnitType }[]>()
  const getUpgradeHistory = (slot: number, type: UnitType): { frame: number; type: UnitType }[] => {
    const cachedHistory = histories.get(`${slot} ${type.id}`)
    if (cachedHistory) return cachedHistory
    const history = [{ frame: 0, type }]
    const levels = new Map<number, number>()
    for (const { slot: owner, upgrade, level, frame } of upgrades) {
      const { effects } = BROOD_WAR.upgrades.find(({ id }) => id === upgrade) ?? {}
      if (owner !== slot || !effects?.some(({ types, stat }) => types.includes(type.id) && /speed|Range/.test(stat)))
        continue
      history.push({ frame, type: applyUpgrades(BROOD_WAR, type, levels.set(upgrade, level)) })
    }
    histories.set(`${slot} ${type.id}`, history)
    return history
  }
  return ({ slot, forms }) =>
    forms.flatMap((form, index) => {
      const history = getUpgradeHistory(slot, form.type)
      const activeEntries = history.slice(
        findIndexAfter(history, form.frame) - 1,
        findIndexAfter(history, (forms[index + 1]?.frame ?? NEVER) - 1),
      )
      return activeEntries.map(({ frame, type }, entryIndex) => ({
        frame: Math.max(frame, form.frame),
        type,
        flags: form.flags,
        isImmobile: form.isImmobile,
        position: entryIndex ? undefined : form.position,
      }))
    })
}

export interface MotionInput {
  /** One per lifecycle, in the same order. */
  readonly specs: readonly MovementSpec[]
  readonly proximityConstraints: readonly ProximityConstraint[]
}

/**
 * Adds orders and observations to `lifecycles`, and converts them to the input of the game-independent movement
 * simulation.
 */
export function createMotionInput(
  game: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  buildSites: ReadonlyMap<ResolvedCommand, BuildSite>,
  upgrades: readonly FinishedUpgrade[],
): MotionInput {
  const getLifecycleIndex = createLifecycleIndexLookup(game, lifecycles)
  const teams: number[] = []
  for (const { slot, team } of game.players) teams[slot] = team
  const ventralSacsFrames = new Map(
    upgrades.filter(({ upgrade }) => upgrade === VENTRAL_SACS_UPGRADE_ID).map(({ slot, frame }) => [slot, frame]),
  )
  const context = { game, lifecycles, getLifecycleIndex, buildSites, teams, ventralSacsFrames }
  addRallyOrders(context)
  for (const lifecycle of lifecycles) addOrders(context, lifecycle)

  const passengerIndexes = new Set<number>()
  lifecycles.forEach(({ orders }, index) => {
    for (const { kind, target } of orders)
      if (kind === 'board' || kind === 'load') passengerIndexes.add(kind === 'board' ? index : (target as number))
  })
  for (const { command, selection, frame } of game.nonClickCommands) {
    const index = command.kind === 'unloadAll' ? getLifecycleIndex(selection.members.at(0)) : undefined
    if (index !== undefined) addOrder(lifecycles[index], { frame, kind: 'unload', target: index })
  }
  // A unit that can be selected is not inside a transport or bunker.
  for (const index of passengerIndexes)
    for (const { frame } of lifecycles[index].taggedUnit?.selectCommands ?? [])
      addOrder(lifecycles[index], { frame: frame - 1, kind: 'disembark' })

  const getUpgradedForms = createFormUpgrader(upgrades)
  const specs = lifecycles.map((lifecycle): MovementSpec => {
    const { type } = getFormAtFrame(lifecycle, getCompletionFrame(lifecycle))
    return {
      team: teams[lifecycle.slot],
      x: lifecycle.position[0],
      y: lifecycle.position[1],
      forms: getUpgradedForms(lifecycle),
      orders: lifecycle.orders.sort(compareByFrame),
      observations: lifecycle.observations.sort(compareByFrame),
      endFrame: Math.min(lifecycle.deadByFrame, game.frames),
      damageStartFrame: lifecycle.aliveUntilFrame - DAMAGE_LOOKBACK_FRAMES,
      cargoSize: getCargoSize(type),
      cargoCapacity: type.id === UNIT.bunker ? BUNKER_CAPACITY : undefined,
    }
  })
  return { specs, proximityConstraints: createProximityConstraints(context) }
}

/** Creates one constraint per multi-unit select command, since units selected together are on the same screen. */
function createProximityConstraints({ game, lifecycles, getLifecycleIndex }: MotionContext): ProximityConstraint[] {
  const constraints: ProximityConstraint[] = []
  for (const { frame, members } of game.selectCommands) {
    if (members.length < 2) continue
    const unitIndexes: number[] = []
    for (const member of members) {
      const index = getLifecycleIndex(member)
      if (index !== undefined && !hasTrait(getFormAtFrame(lifecycles[index], frame).type, 'building'))
        unitIndexes.push(index)
    }
    if (unitIndexes.length > 1) constraints.push({ frame, unitIndexes })
  }
  return constraints
}
