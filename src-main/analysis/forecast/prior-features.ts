// The inputs of the prior: what is known about the enemy as a whole, and about each lattice cell.
import { computeDamagePerSecond, selectWeapon } from '../combat/damage.ts'
import type { WeightedPoint } from '../grid/centroid.ts'
import { type Race, type UnitType, RACES } from '../model/rules.ts'
import { hasTrait, isArmy } from '../model/unit-types.ts'
import { computeCellFeatures, listEnemyStarts } from './cell-features.ts'
import type { Knowledge } from './knowledge.ts'

export interface PriorFeatures {
  readonly names: readonly string[]
  /** Returns the values of a lattice cell, in the order of `names`. The next call overwrites them. */
  readonly getValues: (cell: number) => Float32Array
}

/** A unit that was first seen this long ago counts half toward what the enemy is known to build. */
const SIGHTING_HALF_LIFE_SECONDS = 240
/** A unit that was last seen this long ago counts half toward the recently seen army. */
const RECENCY_HALF_LIFE_SECONDS = 20
/** Roughly the damage per second of one supply of army. */
const RATE_PER_SUPPLY = 10

/** Sums over the army units that were ever seen, with less weight for older sightings. */
function sumSightings({
  rules,
  frame,
  sightings,
  target,
  layer,
}: Knowledge): Record<'rate' | 'flyerRate' | 'harmlessSupply', number> {
  const weightsByType = new Float64Array(rules.units.length)
  const decayPerFrame = Math.LN2 / rules.framesPerSecond / SIGHTING_HALF_LIFE_SECONDS
  for (const { type, observedFrame } of sightings)
    weightsByType[type] += Math.exp((observedFrame - frame) * decayPerFrame)
  const sums = { rate: 0, flyerRate: 0, harmlessSupply: 0 }
  for (const type of rules.units) {
    const weight = weightsByType[type.id]
    if (weight === 0 || !isArmy(type)) continue
    const weapon = selectWeapon(type, target, layer)
    const rate = weapon ? weight * computeDamagePerSecond(rules, type, weapon, target) : 0
    sums.rate += rate
    if (hasTrait(type, 'flyer')) sums.flyerRate += rate
    if (!weapon) sums.harmlessSupply += weight * type.supply
  }
  return sums
}

/** Returns the race of the enemies that were seen, or undefined if none were. */
export const findEnemyRace = ({ rules, enemies, sightings }: Knowledge): Race | undefined =>
  [...sightings.slice(0, 1), ...enemies].map(({ type }) => rules.units[type].race).find((race) => race !== null)

const sumWeights = (points: readonly WeightedPoint[]): number => points.reduce((sum, { weight }) => sum + weight, 0)
const sumSupply = (types: readonly UnitType[]): number => types.reduce((sum, { supply }) => sum + supply, 0)

/**
 * `knownRates` is the damage per second of the known enemies in each cell. Rates are divided by `damageScale`, so that
 * one model serves every target.
 */
export function computePriorFeatures(
  knowledge: Knowledge,
  knownRates: Float32Array,
  damageScale: number,
): PriorFeatures {
  const { rules, frame, enemies, sources, layer, target } = knowledge
  const { units, framesPerSecond } = rules
  const observedFrames = new Map(enemies.map(({ unit, observedFrame }) => [unit, observedFrame]))
  const forces = sources.flatMap(({ unit, type, position, damagePerSecond }) => {
    if (unit === null) return []
    const ageSeconds = (frame - (observedFrames.get(unit) ?? frame)) / framesPerSecond
    return { type: units[type], position, weight: damagePerSecond / damageScale, ageSeconds }
  })
  const army = forces.filter(({ type }) => !hasTrait(type, 'building'))
  const defenses = forces.filter(({ type }) => hasTrait(type, 'building'))
  const buildings = enemies.map(({ type }) => units[type]).filter((type) => hasTrait(type, 'building'))
  const armedTypes = units.filter((type) => hasTrait(type, 'playable') && selectWeapon(type, target, layer))
  const countEnablers = (types: readonly UnitType[]): number => {
    const enablers = new Set(types.flatMap(({ builtBy, requires }) => [builtBy, ...requires]))
    return buildings.filter((type) => enablers.has(type.id) && !hasTrait(type, 'townHall')).length
  }
  const [enemyRace, starts, sighted] = [findEnemyRace(knowledge), listEnemyStarts(knowledge), sumSightings(knowledge)]
  const ownTypes = knowledge.ownTypes.map((type) => units[type])
  const ownArmy = ownTypes.filter(isArmy)

  const commonFeatures = {
    minutes: frame / framesPerSecond / 60,
    ownRace: RACES.indexOf(knowledge.race),
    ownWorkerCount: ownTypes.filter((type) => hasTrait(type, 'worker')).length,
    ownArmySupply: sumSupply(ownArmy),
    ownFlyerSupply: sumSupply(ownArmy.filter((type) => hasTrait(type, 'flyer'))),
    isTerran: +(enemyRace === 'Terran'),
    isProtoss: +(enemyRace === 'Protoss'),
    isZerg: +(enemyRace === 'Zerg'),
    startCount: starts.length,
    townHallCount: buildings.filter((type) => hasTrait(type, 'townHall')).length,
    enablerCount: countEnablers(armedTypes),
    flyerEnablerCount: countEnablers(armedTypes.filter((type) => hasTrait(type, 'flyer'))),
    armyRate: sumWeights(army),
    recentArmyRate: army.reduce(
      (sum, { weight, ageSeconds }) => sum + weight * 0.5 ** (ageSeconds / RECENCY_HALF_LIFE_SECONDS),
      0,
    ),
    flyerRate: sumWeights(army.filter(({ type }) => hasTrait(type, 'flyer'))),
    defenseRate: sumWeights(defenses),
    sightedRate: sighted.rate / damageScale,
    sightedFlyerRate: sighted.flyerRate / damageScale,
    harmlessFraction:
      sighted.harmlessSupply / (1 + sighted.harmlessSupply + sighted.rate / damageScale / RATE_PER_SUPPLY),
  }
  const cellFeatures = {
    knownRate: knownRates.map((rate) => rate / damageScale),
    ...computeCellFeatures(knowledge, starts, { army, defenses }),
  }
  const columns = Object.values(cellFeatures)
  const values = Float32Array.from([...columns.map(() => 0), ...Object.values(commonFeatures)])
  return {
    names: [...Object.keys(cellFeatures), ...Object.keys(commonFeatures)],
    getValues(cell) {
      for (let index = 0; index < columns.length; index++) values[index] = columns[index][cell]
      return values
    },
  }
}
