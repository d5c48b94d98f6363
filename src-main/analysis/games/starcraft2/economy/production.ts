// The replay records when a unit, morph or upgrade is finished. Its start is that frame minus its build time.
import { type IdleInterval, type ProductionItem, isInRange } from '../../../economy/economy.ts'
import type { UnitLookup, UnitSpan } from '../../../economy/unit-spans.ts'
import { getDistance, TILE_SIZE, type Frame } from '../../../grid/coordinates.ts'
import type { GameRules, UnitType } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import type { UnitTracks } from '../../../tracking/unit-tracks.ts'
import type { UnitLifecycle } from '../tracking/lifecycles.ts'

export interface PlayerUnits {
  readonly slot: number
  readonly rules: GameRules
  readonly tracks: UnitTracks
  /** The player's units, larvae included and hallucinations excluded, in order of birth. */
  readonly lifecycles: readonly UnitLifecycle[]
  readonly producers: ReadonlyMap<UnitLifecycle, UnitLifecycle>
  readonly spans: readonly UnitSpan[]
  readonly findUnit: UnitLookup
}

/** A type change that takes less time is a change of mode, such as burrowing. */
const MIN_MORPH_FRAMES = 150
/** The offset of an add-on's center from its building's. */
const ADDON_OFFSET_PIXELS = [2.5 * TILE_SIZE, 0.5 * TILE_SIZE]
/** A warp gate has a cooldown and no queue, so it is not listed. */
const PRODUCER_NAMES = new Set(['BARRACKS', 'FACTORY', 'STARPORT', 'GATEWAY', 'ROBOTICSFACILITY', 'STARGATE'])

export const getProductionRole = ({ type }: UnitSpan): IdleInterval['role'] | undefined =>
  hasTrait(type, 'townHall') && type.race !== 'Zerg'
    ? 'townHall'
    : PRODUCER_NAMES.has(type.name)
      ? 'producer'
      : undefined

function createItem(type: UnitType, frame: Frame, endFrame: Frame, building: number | null): ProductionItem {
  const kind = hasTrait(type, 'building') ? 'building' : 'unit'
  return { kind, id: type.id, level: 1, queuedFrame: Math.max(0, frame), frame: Math.max(0, frame), endFrame, building }
}

function findAddonParent(
  { spans }: PlayerUnits,
  { birthPosition: [x, y], states: [{ frame }] }: UnitLifecycle,
): number | null {
  const isParent = (span: UnitSpan): boolean =>
    isInRange(span, frame) &&
    PRODUCER_NAMES.has(span.type.name) &&
    getDistance(span.position, [x - ADDON_OFFSET_PIXELS[0], y - ADDON_OFFSET_PIXELS[1]]) < 2 * TILE_SIZE
  return spans.find(isParent)?.unit ?? null
}

function* iterateUnitItems(player: PlayerUnits, lifecycle: UnitLifecycle): Iterable<ProductionItem> {
  const { findUnit, producers, tracks, rules } = player
  const { states, deathFrame, tag } = lifecycle
  const [{ type, frame, isCompleted }] = states
  if (!hasTrait(type, 'playable')) return
  if (!isCompleted) {
    const endFrame = states.find((state) => state.isCompleted)?.frame ?? Math.min(deathFrame, tracks.frames + 1)
    yield createItem(type, frame, endFrame, hasTrait(type, 'addon') ? findAddonParent(player, lifecycle) : null)
  } else if (frame > 0) {
    const isFromLarva = type.builtBy !== null && rules.units[type.builtBy].name === 'LARVA'
    yield createItem(
      type,
      frame - type.buildFrames,
      frame,
      isFromLarva ? null : findUnit(producers.get(lifecycle)?.tag, frame),
    )
  }
  const seenTypes = new Set([type])
  for (const state of states) {
    if (!seenTypes.has(state.type) && state.type.buildFrames >= MIN_MORPH_FRAMES && !hasTrait(state.type, 'addon'))
      yield createItem(
        state.type,
        state.frame - state.type.buildFrames,
        state.frame,
        hasTrait(state.type, 'building') ? findUnit(tag, state.frame) : null,
      )
    seenTypes.add(state.type)
  }
}

/** Returns the player's production, sorted by frame. What was cancelled or never finished is not recorded. */
export function listProduction(player: PlayerUnits): ProductionItem[] {
  const { slot, rules, tracks, lifecycles } = player
  const lastEndFrames = new Map<number, Frame>()
  const unitItems = lifecycles
    .flatMap((lifecycle) => [...iterateUnitItems(player, lifecycle)])
    .sort((a, b) => a.endFrame - b.endFrame)
  // Chrono Boost shortens a Protoss item, which cannot have started before the one ahead of it was finished.
  const scheduledItems = unitItems.map((item) => {
    if (item.building === null || rules.units[item.id].race !== 'Protoss') return item
    const frame = Math.max(item.frame, lastEndFrames.get(item.building) ?? 0)
    lastEndFrames.set(item.building, item.endFrame)
    return { ...item, frame, queuedFrame: frame }
  })
  const researchItems = tracks.upgrades
    .filter((upgrade) => upgrade.slot === slot)
    .map(({ upgrade, level, frame: endFrame }): ProductionItem => {
      const frame = Math.max(0, endFrame - rules.upgrades[upgrade].levels[level - 1].frames)
      return { kind: 'upgrade', id: upgrade, level, queuedFrame: frame, frame, endFrame, building: null }
    })
  return [...scheduledItems, ...researchItems].sort(compareByFrame)
}
