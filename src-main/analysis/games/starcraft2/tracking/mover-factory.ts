import type { GameRules, UnitType } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { applyUpgrades } from '../../../model/upgrades.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import type { UnitForm, MovementSpec } from '../../../tracking/movement/movement-spec.ts'
import { compareByFrame, findIndexAfter } from '../../../tracking/timeline.ts'
import {
  CLOAKED,
  COMPLETED,
  FLYING,
  HIDDEN,
  getUpgradeLevels,
  type FinishedUpgrade,
} from '../../../tracking/unit-tracks.ts'
import { getBirthFrame, getUnitState, type UnitLifecycle } from './lifecycles.ts'

/** StarCraft II units turn and accelerate instantly, whereas the movement simulation assumes slower ones. */
const BASE_SPEED_FACTOR = 1.1
/** The fraction of their movement that units spend on creep. Queens and crawlers seldom leave it. */
const CREEP_FRACTIONS = { defender: 0.8, other: 0.5 }

function getSpeedFactor(type: UnitType): number {
  const { creepSpeedFactor = 1 } = type
  const creepFraction = CREEP_FRACTIONS[type.name === 'QUEEN' || hasTrait(type, 'building') ? 'defender' : 'other']
  return BASE_SPEED_FACTOR * (1 + (creepSpeedFactor - 1) * creepFraction)
}

/** Converts unit lifecycles to the input of the movement simulation. */
export class MoverFactory {
  readonly #rules: GameRules
  readonly #upgrades: readonly FinishedUpgrade[]
  readonly #teams: ReadonlyMap<number, number>
  readonly #totalFrames: Frame
  readonly #typeCache = new Map<string, UnitType>()

  constructor(
    rules: GameRules,
    upgrades: readonly FinishedUpgrade[],
    teams: ReadonlyMap<number, number>,
    totalFrames: Frame,
  ) {
    this.#rules = rules
    // Only speed and range upgrades affect movement.
    this.#upgrades = upgrades.filter(({ upgrade }) =>
      rules.upgrades[upgrade].effects.some(({ stat }) => stat === 'speed' || stat.endsWith('Range')),
    )
    this.#teams = teams
    this.#totalFrames = totalFrames
  }

  createMover(lifecycle: UnitLifecycle): MovementSpec {
    const { slot } = lifecycle.owners[0]
    const birthFrame = getBirthFrame(lifecycle)
    const isWithinLifetime = ({ frame }: { frame: Frame }): boolean =>
      frame >= birthFrame && frame <= lifecycle.deathFrame
    const upgrades = this.#upgrades.filter((upgrade) => upgrade.slot === slot)
    const isMobile = lifecycle.states.some(({ type }) => type.speed > 0)
    const changes = [
      ...lifecycle.states,
      ...(isMobile ? upgrades : []),
      ...lifecycle.constructionIntervals.flat().map((frame) => ({ frame })),
    ]
    const changeFrames = [...new Set(changes.filter(isWithinLifetime).map(({ frame }) => frame))].sort((a, b) => a - b)
    const forms = changeFrames.map((frame): UnitForm => {
      const { type, isCompleted, position } = getUnitState(lifecycle, frame)
      const isConstructing = lifecycle.constructionIntervals.some(([from, to]) => from <= frame && frame < to)
      const flags =
        (isConstructing && type.race === 'Zerg' ? HIDDEN : 0) |
        (isCompleted ? COMPLETED : 0) |
        (hasTrait(type, 'flyer') ? FLYING : 0) |
        (hasTrait(type, 'cloaked') ? CLOAKED : 0)
      const upgradeCount = findIndexAfter(upgrades, frame)
      return {
        frame,
        type: this.#getUpgradedType(type, slot, upgradeCount, frame),
        flags,
        position,
        isImmobile: isConstructing || type.speed === 0 || hasTrait(type, 'egg'),
      }
    })
    const [x, y] = lifecycle.birthPosition
    const { type } = lifecycle.states[0]
    const { bunker } = this.#rules.combat
    return {
      team: this.#teams.get(slot) ?? 0,
      x,
      y,
      forms,
      orders: isMobile ? lifecycle.orders.toSorted(compareByFrame) : [],
      observations: isMobile ? lifecycle.observations.filter(isWithinLifetime).sort(compareByFrame) : [],
      endFrame: Math.min(lifecycle.deathFrame, this.#totalFrames),
      cargoSize: Math.max(1, Math.min(Math.floor(type.supply), bunker.capacity)),
      cargoCapacity: type.name === bunker.typeName ? bunker.capacity : undefined,
    }
  }

  #getUpgradedType(type: UnitType, slot: number, upgradeCount: number, frame: Frame): UnitType {
    return this.#typeCache.getOrInsertComputed(`${type.id} ${slot} ${upgradeCount}`, () => {
      const upgradedType = applyUpgrades(this.#rules, type, getUpgradeLevels({ upgrades: this.#upgrades }, slot, frame))
      return { ...upgradedType, speed: type.speed && upgradedType.speed * getSpeedFactor(type) }
    })
  }
}
