// Lists every command that would have cost resources, with the estimator's belief that the game accepted it.
import type { ProductionItem } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import type { UnitType } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import { COMPLETED } from '../../../tracking/unit-tracks.ts'
import type { ResolvedCommand } from '../estimate/commands/command-log.ts'
import { UNIT, UNIT_TYPES } from '../estimate/ids.ts'
import type { Inference } from '../estimate/infer-units.ts'
import type { UnitLifecycle } from '../estimate/lifecycle/unit-lifecycle.ts'
import type { CreationCandidate } from '../estimate/tag-assignment/creation-candidate.ts'
import { BROOD_WAR } from '../rules.ts'

export const ORDER_KINDS = ['train', 'unitMorph', 'build', 'buildingMorph', 'tech', 'upgrade', 'trainFighter'] as const

/** One attempt to pay for a unit, building or research. A morph command makes one for each selected unit. */
export interface SpendingOrder {
  readonly kind: (typeof ORDER_KINDS)[number]
  /** A unit type id, upgrade id or tech id, depending on `kind`. */
  readonly id: number
  readonly level: number
  readonly commandFrame: Frame
  /** The frame of payment. A building is paid for when its worker arrives, and everything else at `commandFrame`. */
  readonly frame: Frame
  /** The frame at which production would start, after the earlier items of the queue, and its duration. */
  readonly startFrame: Frame
  readonly durationFrames: number
  readonly minerals: number
  readonly gas: number
  readonly supply: number
  /** The probability of acceptance from the command alone, and after tag matching. */
  readonly prior: number
  readonly posterior: number
  /** The tag of the selected unit that received the command. */
  readonly producerTag: number
  /** The index in `Inference.lifecycles` of the product, or -1 if the estimator created none. */
  readonly lifecycle: number
  /** Whether a later command names the product. */
  readonly isProductObserved: boolean
}

export const getProductionKind = ({ kind }: SpendingOrder): ProductionItem['kind'] =>
  kind === 'tech' || kind === 'upgrade' ? kind : kind === 'build' || kind === 'buildingMorph' ? 'building' : 'unit'

const FIGHTER_TYPE_IDS = new Map<number, number>([
  [UNIT.carrier, 73],
  [UNIT.reaver, 85],
])

function createUnitOrder(
  kind: SpendingOrder['kind'],
  type: UnitType,
  { frame, selection }: ResolvedCommand,
  overrides: Partial<SpendingOrder>,
): SpendingOrder {
  const sourceSupply = kind === 'unitMorph' && type.builtBy !== null ? UNIT_TYPES[type.builtBy].supply : 0
  return {
    kind,
    id: type.id,
    level: 1,
    commandFrame: frame,
    frame,
    startFrame: frame,
    durationFrames: type.buildFrames,
    minerals: type.minerals,
    gas: type.gas,
    supply: type.supply * (hasTrait(type, 'twoPerEgg') ? 2 : 1) - sourceSupply,
    prior: 0,
    posterior: 0,
    producerTag: selection.members.at(0)?.tag ?? 0,
    lifecycle: -1,
    isProductObserved: false,
    ...overrides,
  }
}

/** Converts one player's commands to orders, using the candidates, morphs and research that the estimator inferred. */
class OrderFactory {
  readonly #inference: Inference
  readonly #candidates = new Map<ResolvedCommand | null, CreationCandidate>()
  readonly #indexByUnit = new Map<UnitLifecycle['taggedUnit'], number>()
  /** The lifecycles with no tag, by type id, producer and creation frame. */
  readonly #untaggedIndexes = new Map<string, number>()
  readonly #researchLevels = new Map<string, number>()

  constructor(inference: Inference, slot: number) {
    this.#inference = inference
    const { candidates, inheritedTagCandidates } = inference.assignment
    for (const candidate of [...candidates, ...inheritedTagCandidates])
      if (candidate.slot === slot) this.#candidates.set(candidate.sourceCommand, candidate)
    inference.lifecycles.forEach(({ slot: owner, taggedUnit, producer, forms: [{ type, frame }] }, index) => {
      if (owner !== slot) return
      if (taggedUnit) this.#indexByUnit.set(taggedUnit, index)
      else this.#untaggedIndexes.set(`${type.id} ${producer?.id} ${frame}`, index)
    })
  }

  createOrders(resolved: ResolvedCommand): SpendingOrder[] {
    const { command } = resolved
    if (command.kind === 'tech' || command.kind === 'upgrade')
      return this.#createResearchOrders(resolved, command.kind, command.id)
    if (command.kind === 'trainFighter') return this.#createFighterOrders(resolved)
    const type = 'type' in command ? UNIT_TYPES.at(command.type) : undefined
    if (!type) return []
    if (command.kind === 'train' || command.kind === 'build')
      return [this.#createCandidateOrder(resolved, command.kind, type)]
    if (command.kind === 'unitMorph' || command.kind === 'buildingMorph')
      return this.#createMorphOrders(resolved, command.kind, type)
    return []
  }

  #createCandidateOrder(resolved: ResolvedCommand, kind: 'train' | 'build', type: UnitType): SpendingOrder {
    const candidate = this.#candidates.get(resolved)
    if (!candidate) return createUnitOrder(kind, type, resolved, {})
    const { taggedUnit, producer, frame, prior, posterior } = candidate
    const lifecycle =
      this.#indexByUnit.get(taggedUnit) ?? this.#untaggedIndexes.get(`${type.id} ${producer?.id} ${frame}`)
    return createUnitOrder(kind, type, resolved, {
      frame: kind === 'build' ? Math.round(frame) : resolved.frame,
      startFrame: Math.round(frame),
      prior,
      posterior,
      lifecycle: lifecycle ?? -1,
      isProductObserved: taggedUnit !== null,
    })
  }

  #createMorphOrders(resolved: ResolvedCommand, kind: 'unitMorph' | 'buildingMorph', type: UnitType): SpendingOrder[] {
    const { assignment, lifecycles } = this.#inference
    return resolved.selection.members.map((member) => {
      const index = this.#indexByUnit.get(member)
      const lifecycle = index === undefined ? undefined : lifecycles[index]
      const morph = assignment.morphs.get(member)?.find(({ sourceCommand }) => sourceCommand === resolved)
      const hasStarted = lifecycle?.forms.some(({ frame, flags }) => frame === resolved.frame && !(flags & COMPLETED))
      const prior = morph?.probability ?? (kind === 'buildingMorph' && hasStarted ? 1 : 0)
      return createUnitOrder(kind, type, resolved, {
        prior,
        posterior: hasStarted ? prior : 0,
        producerTag: member.tag,
        lifecycle: hasStarted && prior ? index : -1,
        isProductObserved:
          prior > 0 && member.observedFrames.some((frame) => frame > resolved.frame + type.buildFrames),
      })
    })
  }

  #createFighterOrders(resolved: ResolvedCommand): SpendingOrder[] {
    return resolved.selection.members.flatMap((member) => {
      const index = this.#indexByUnit.get(member)
      const id = index === undefined ? index : FIGHTER_TYPE_IDS.get(this.#inference.lifecycles[index].forms[0].type.id)
      if (id === undefined) return []
      const overrides = { prior: 0.5, posterior: 0.5, producerTag: member.tag }
      return createUnitOrder('trainFighter', UNIT_TYPES[id], resolved, overrides)
    })
  }

  #createResearchOrders(resolved: ResolvedCommand, kind: 'tech' | 'upgrade', id: number): SpendingOrder[] {
    const { frame, slot, selection } = resolved
    const levels = (kind === 'tech' ? BROOD_WAR.techs : BROOD_WAR.upgrades).find((item) => item.id === id)?.levels
    const previous = this.#researchLevels.get(`${kind} ${id}`) ?? 0
    const cost = levels?.at(previous)
    if (!cost) return []
    const probability = +this.#inference.research.started.some(
      (item) => item.frame === frame && item.slot === slot && item.kind === kind && item.id === id,
    )
    this.#researchLevels.set(`${kind} ${id}`, previous + probability)
    // prettier-ignore
    return [{ kind, id, level: previous + 1, commandFrame: frame, frame, startFrame: frame, durationFrames: cost.frames, minerals: cost.minerals, gas: cost.gas, supply: 0, prior: probability, posterior: probability, producerTag: selection.members.at(0)?.tag ?? 0, lifecycle: -1, isProductObserved: false }]
  }
}

/** Returns the orders of the player in `slot`, sorted by frame. */
export function listSpendingOrders(inference: Inference, slot: number): SpendingOrder[] {
  const factory = new OrderFactory(inference, slot)
  return inference.game.nonClickCommands
    .flatMap((resolved) => (resolved.slot === slot ? factory.createOrders(resolved) : []))
    .sort(compareByFrame)
}
