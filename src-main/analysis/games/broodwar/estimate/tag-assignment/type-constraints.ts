// Constraints on a unit's type from the commands that it received. The game offers a command only to types that support
// it.
import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { memoizeByObject } from '../../../../memoize-by-object.ts'
import type { Command } from '../../replay/decode-command.ts'
import { BROOD_WAR } from '../../rules.ts'
import { isAliveForCommand, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import { ORDER, UNIT_TYPES, UNIT } from '../ids.ts'
import { createMessage, type Message } from '../../../../model/message.ts'
import { describeUnit } from '../../../../model/message-params.ts'

/**
 * The type ids with which a unit that received some command can have been created, and the evidence sentence for it.
 */
interface TypeConstraint {
  readonly types: ReadonlySet<number>
  readonly message: Message
}

const createConstraint = (message: Message, ...types: number[]): TypeConstraint => ({ types: new Set(types), message })
const findTypeIds = (predicate: (type: UnitType) => boolean): number[] =>
  UNIT_TYPES.filter(predicate).map(({ id }) => id)

/** Returns `id` followed by the ids of the Zerg types that it morphs from, excluding the larva. */
function listMorphAncestors(id: number | null): number[] {
  if (id === null) return []
  const { builtBy, race } = UNIT_TYPES[id]
  return race === 'Zerg' && builtBy !== UNIT.larva && id !== UNIT.larva ? [id, ...listMorphAncestors(builtBy)] : [id]
}

const TRANSPORT_TYPE_IDS = [UNIT.dropship, UNIT.shuttle, UNIT.overlord, UNIT.bunker]
const RALLY_CONSTRAINT = createConstraint(
  createMessage('evidence.rallyOrdered'),
  UNIT.drone,
  ...findTypeIds((type) => hasTrait(type, 'building') && UNIT_TYPES.some(({ builtBy }) => builtBy === type.id)),
)
const LIFT_CONSTRAINT = createConstraint(
  createMessage('evidence.liftOrdered'),
  ...findTypeIds((type) => hasTrait(type, 'canLift')),
)
const SIEGE_CONSTRAINT = createConstraint(createMessage('evidence.siegeOrdered'), UNIT.tank)
const BURROW_CONSTRAINT = createConstraint(
  createMessage('evidence.burrowOrdered'),
  ...findTypeIds((type) => hasTrait(type, 'canBurrow')),
)
const CLOAK_CONSTRAINT = createConstraint(createMessage('evidence.cloakOrdered'), UNIT.wraith, UNIT.ghost)
const UNLOAD_CONSTRAINT = createConstraint(createMessage('evidence.unloadOrdered'), ...TRANSPORT_TYPE_IDS)

const CONSTRAINT_BY_COMMAND_KIND: Partial<Record<Command['kind'], TypeConstraint>> = {
  stim: createConstraint(createMessage('evidence.stimOrdered'), UNIT.marine, UNIT.firebat),
  siege: SIEGE_CONSTRAINT,
  unsiege: SIEGE_CONSTRAINT,
  burrow: BURROW_CONSTRAINT,
  unburrow: BURROW_CONSTRAINT,
  cloak: CLOAK_CONSTRAINT,
  decloak: CLOAK_CONSTRAINT,
  liftOff: LIFT_CONSTRAINT,
  unload: UNLOAD_CONSTRAINT,
  unloadAll: UNLOAD_CONSTRAINT,
  returnCargo: createConstraint(
    createMessage('evidence.returnCargoOrdered'),
    ...findTypeIds((type) => hasTrait(type, 'worker')),
  ),
  trainFighter: createConstraint(createMessage('evidence.fighterOrdered'), UNIT.reaver, UNIT.carrier),
  reaverStop: createConstraint(createMessage('evidence.reaverStopOrdered'), UNIT.reaver),
  carrierStop: createConstraint(createMessage('evidence.carrierStopOrdered'), UNIT.carrier),
  mergeArchon: createConstraint(createMessage('evidence.archonMergeOrdered'), UNIT.highTemplar),
  mergeDarkArchon: createConstraint(createMessage('evidence.darkArchonMergeOrdered'), UNIT.darkTemplar),
}

const createAbilityConstraints = (type: number, ...orders: number[]): [number, TypeConstraint][] =>
  orders.map((order) => [
    order,
    createConstraint(createMessage('evidence.abilityOrdered', { unit: describeUnit(UNIT_TYPES[type]) }), type),
  ])

const CONSTRAINT_BY_ORDER_ID = new Map<number, TypeConstraint>([
  [ORDER.rallyToPoint, RALLY_CONSTRAINT],
  [ORDER.rallyToUnit, RALLY_CONSTRAINT],
  [ORDER.unloadAt, UNLOAD_CONSTRAINT],
  [ORDER.layMine, createConstraint(createMessage('evidence.mineOrdered'), UNIT.vulture)],
  [
    ORDER.gather,
    createConstraint(createMessage('evidence.gatherOrdered'), ...findTypeIds((type) => hasTrait(type, 'worker'))),
  ],
  [
    ORDER.towerAttack,
    createConstraint(
      createMessage('evidence.buildingAttackOrdered'),
      UNIT.drone,
      ...findTypeIds((type) => hasTrait(type, 'building') && hasTrait(type, 'detector')),
    ),
  ],
  ...createAbilityConstraints(UNIT.scv, ORDER.repair),
  ...createAbilityConstraints(UNIT.comsat, ORDER.scan),
  ...createAbilityConstraints(UNIT.medic, ORDER.heal, ORDER.healMove, ORDER.restore, ORDER.flare),
  ...createAbilityConstraints(UNIT.ghost, ORDER.lockdown, ORDER.nuke),
  ...createAbilityConstraints(UNIT.vessel, ORDER.matrix, ORDER.emp, ORDER.irradiate),
  ...createAbilityConstraints(UNIT.battlecruiser, ORDER.yamato),
  ...createAbilityConstraints(UNIT.highTemplar, ORDER.storm, ORDER.hallucinate),
  ...createAbilityConstraints(UNIT.arbiter, ORDER.recall, ORDER.stasis),
  ...createAbilityConstraints(UNIT.corsair, ORDER.web),
  ...createAbilityConstraints(UNIT.carrier, ORDER.carrierAttack),
  ...createAbilityConstraints(UNIT.reaver, ORDER.reaverAttack),
  ...createAbilityConstraints(UNIT.defiler, ORDER.swarm, ORDER.plague, ORDER.consume),
  ...createAbilityConstraints(UNIT.queen, ORDER.parasite, ORDER.broodlings, ORDER.ensnare),
])

const CONSTRAINT_BY_PRODUCT_ID = UNIT_TYPES.map(({ builtBy, label, id }) =>
  builtBy === null || builtBy === UNIT.larva
    ? undefined
    : createConstraint(
        createMessage('evidence.productionOrdered', { unit: { unit: label } }),
        ...listMorphAncestors(builtBy),
        ...(id === UNIT.nydus ? [id] : []),
      ),
)
const createResearchConstraints = (researchList: typeof BROOD_WAR.techs): Map<number, TypeConstraint> =>
  new Map(
    researchList.map(({ id, at, name }) => [
      id,
      createConstraint(
        createMessage('evidence.researchOrdered', { research: { unit: name.replaceAll('_', ' ') } }),
        ...listMorphAncestors(at),
      ),
    ]),
  )
const RESEARCH_CONSTRAINTS = {
  tech: createResearchConstraints(BROOD_WAR.techs),
  upgrade: createResearchConstraints(BROOD_WAR.upgrades),
}

function findConstraint({ command }: ResolvedCommand): TypeConstraint | undefined {
  if (command.kind === 'rightClick') return undefined
  if (command.kind === 'targetedOrder') return CONSTRAINT_BY_ORDER_ID.get(command.order)
  if (command.kind === 'tech' || command.kind === 'upgrade') return RESEARCH_CONSTRAINTS[command.kind].get(command.id)
  if (command.kind === 'land') return LIFT_CONSTRAINT
  if ('type' in command) return CONSTRAINT_BY_PRODUCT_ID.at(command.type)
  return CONSTRAINT_BY_COMMAND_KIND[command.kind]
}

/**
 * Maps each constraint on `taggedUnit` to the first such command for which it was certainly alive, or to null if there
 * is none.
 */
export const getTypeConstraints = memoizeByObject(
  (taggedUnit: TaggedUnit): ReadonlyMap<TypeConstraint, ResolvedCommand | null> => {
    const constraints = new Map<TypeConstraint, ResolvedCommand | null>()
    for (const resolved of taggedUnit.commands) {
      const constraint = findConstraint(resolved)
      if (constraint && !constraints.get(constraint))
        constraints.set(constraint, isAliveForCommand(taggedUnit, resolved) ? resolved : null)
    }
    return constraints
  },
)

export const canHaveType = (taggedUnit: TaggedUnit, type: UnitType): boolean =>
  [...getTypeConstraints(taggedUnit)].every(([{ types }, confirmedCommand]) => !confirmedCommand || types.has(type.id))
