import type { GameRules, UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import type { Frame } from '../grid/coordinates.ts'
import type { BuildOrderItem } from './game-reconstruction.ts'
import { compareByFrame } from './timeline.ts'
import { COMPLETED, type UnitTracks } from './unit-tracks.ts'

export type ProductionStart = Omit<BuildOrderItem, 'supply'>

/** A production start, type change or death, with its effect on the player's used supply. */
interface SupplyEvent {
  readonly slot: number
  readonly frame: Frame
  readonly supplyDelta: number
  readonly production?: ProductionStart
}

const isBuildOrderType = (type: UnitType): boolean =>
  type.builtBy !== null && !hasTrait(type, 'accessory') && !hasTrait(type, 'egg')

function listSupplyEvents(tracks: UnitTracks, rules: GameRules, unit: number, isNew: boolean): SupplyEvent[] {
  const slot = tracks.owner[unit]
  const events: SupplyEvent[] = []
  let previousType: UnitType | undefined
  let eggStartFrame: Frame | undefined
  for (let key = tracks.firstKey[unit]; key < tracks.firstKey[unit + 1]; key++) {
    if (key > tracks.firstKey[unit] && tracks.keyType[key] === tracks.keyType[key - 1]) continue
    const type = rules.units[tracks.keyType[key]]
    const keyFrame = tracks.keyFrame[key]
    if (hasTrait(type, 'egg')) {
      eggStartFrame = keyFrame
      continue
    }
    const isProduced = previousType ? type.builtBy === previousType.id : isNew && keyFrame > 0
    const isFirstSeenComplete = tracks.keyFlags[key] & COMPLETED && !previousType
    const frame =
      eggStartFrame ?? (isProduced && isFirstSeenComplete ? Math.max(1, keyFrame - type.buildFrames) : keyFrame)
    const kind = hasTrait(type, 'building') ? 'building' : 'unit'
    const production = isProduced && isBuildOrderType(type) ? ({ slot, frame, kind, id: type.id } as const) : undefined
    events.push({ slot, frame, supplyDelta: type.supply - (previousType?.supply ?? 0), production })
    previousType = type
    eggStartFrame = undefined
  }
  if (previousType) events.push({ slot, frame: tracks.death[unit], supplyDelta: -previousType.supply })
  return events
}

/** Computes every player's build order from the creations and morphs in `tracks`, merged with `research`. */
export function computeBuildOrder(
  tracks: UnitTracks,
  rules: GameRules,
  research: readonly ProductionStart[] = [],
): BuildOrderItem[] {
  const events: SupplyEvent[] = research.map((production) => ({
    slot: production.slot,
    frame: production.frame,
    supplyDelta: 0,
    production,
  }))
  const lastTypeByTag = new Map<number, number>()
  for (let unit = 0; unit < tracks.count; unit++) {
    const tag = tracks.tag[unit]
    const isReappearance = tag !== 0 && lastTypeByTag.get(tag) === tracks.keyType[tracks.firstKey[unit]]
    lastTypeByTag.set(tag, tracks.keyType[tracks.firstKey[unit + 1] - 1])
    events.push(...listSupplyEvents(tracks, rules, unit, !isReappearance))
  }
  const supply = new Float64Array(256)
  const items: BuildOrderItem[] = []
  for (const { slot, supplyDelta, production } of events.sort(compareByFrame)) {
    if (production) items.push({ ...production, supply: Math.ceil(supply[slot]) })
    supply[slot] += supplyDelta
  }
  return items
}
