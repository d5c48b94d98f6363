import { type MacroAbilityUse, isInRange } from '../../../economy/economy.ts'
import type { UnitSpan } from '../../../economy/unit-spans.ts'
import { getDistance, TILE_SIZE, type Frame } from '../../../grid/coordinates.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import type { Command } from '../tracking/commands.ts'
import { getBirthFrame, getUnitState, type UnitLifecycle } from '../tracking/lifecycles.ts'
import type { PlayerUnits } from './production.ts'

const INJECT_FRAMES = 640
/** An inject ends with three or four larvae that are born 4 loops apart. A hatchery's own come 240 loops apart. */
const MIN_INJECT_LARVAE = 3
const MAX_INJECT_LARVA_GAP_FRAMES = 8
const MAX_LARVA_DISTANCE_PIXELS = 8 * TILE_SIZE
/** The duration since version 4.0.2. */
const CHRONO_BOOST_FRAMES = 448
/** Repeated casts on one building within this time count as one. */
const MIN_CHRONO_BOOST_GAP_FRAMES = 112

const hasInitialType = ({ states }: UnitLifecycle, name: string): boolean => states[0].type.name === name

function listInjects({ lifecycles, spans }: PlayerUnits): MacroAbilityUse[] {
  const halls = spans.filter(({ type }) => type.race === 'Zerg' && hasTrait(type, 'townHall'))
  const findHall = (larva: UnitLifecycle): UnitSpan | undefined => {
    const getHallDistance = ({ position }: UnitSpan): number => getDistance(position, larva.birthPosition)
    return halls
      .filter((hall) => isInRange(hall, getBirthFrame(larva)) && getHallDistance(hall) < MAX_LARVA_DISTANCE_PIXELS)
      .sort((a, b) => getHallDistance(a) - getHallDistance(b))[0]
  }
  const larvae = lifecycles.filter(
    (lifecycle) => hasInitialType(lifecycle, 'LARVA') && getBirthFrame(lifecycle) >= INJECT_FRAMES,
  )
  const injects: MacroAbilityUse[] = []
  for (const [hall, hallLarvae] of Map.groupBy(larvae, findHall)) {
    if (!hall) continue
    const frames = hallLarvae.map(getBirthFrame)
    for (let start = 0, end = 1; end <= frames.length; end++) {
      if (frames[end] - frames[end - 1] <= MAX_INJECT_LARVA_GAP_FRAMES) continue
      if (end - start >= MIN_INJECT_LARVAE)
        injects.push({
          kind: 'inject',
          source: 'recorded',
          frame: frames[start] - INJECT_FRAMES,
          endFrame: frames[start],
          building: hall.unit,
          position: hall.position,
        })
      start = end
    }
  }
  return injects
}

/** Ability ids differ between builds, so a cast is any ability that a Nexus aims at one of its owner's buildings. */
function listChronoBoosts({ lifecycles, findUnit }: PlayerUnits, commands: readonly Command[]): MacroAbilityUse[] {
  const lifecyclesByTag = new Map(lifecycles.map((lifecycle) => [lifecycle.tag, lifecycle]))
  const nexusTags = new Set(lifecycles.filter((lifecycle) => hasInitialType(lifecycle, 'NEXUS')).map(({ tag }) => tag))
  const lastFrames = new Map<UnitLifecycle, Frame>()
  return commands.flatMap(({ frame, target, selectedTags }): MacroAbilityUse[] => {
    const building = lifecyclesByTag.get(target ?? 0)
    if (!building || !selectedTags.some((tag) => nexusTags.has(tag))) return []
    const { type, isCompleted } = getUnitState(building, frame)
    // Battery Overcharge and Energy Recharge are the Nexus's other abilities with a unit as target.
    if (!isCompleted || !hasTrait(type, 'building') || type.name === 'SHIELDBATTERY') return []
    if (frame - (lastFrames.get(building) ?? -Infinity) < MIN_CHRONO_BOOST_GAP_FRAMES) return []
    lastFrames.set(building, frame)
    return [
      {
        kind: 'chronoBoost',
        source: 'estimated',
        frame,
        endFrame: frame + CHRONO_BOOST_FRAMES,
        building: findUnit(building.tag, frame),
        position: building.birthPosition,
      },
    ]
  })
}

const listMules = ({ lifecycles, tracks }: PlayerUnits): MacroAbilityUse[] =>
  lifecycles
    .filter((lifecycle) => hasInitialType(lifecycle, 'MULE'))
    .map((mule) => ({
      kind: 'mule',
      source: 'recorded',
      frame: getBirthFrame(mule),
      endFrame: Math.min(mule.deathFrame, tracks.frames + 1),
      building: null,
      position: mule.birthPosition,
    }))

/** `abilityCommands` are the commands of all players that aim an ability at a unit. */
export const listMacroAbilities = (player: PlayerUnits, abilityCommands: readonly Command[]): MacroAbilityUse[] =>
  [...listInjects(player), ...listChronoBoosts(player, abilityCommands), ...listMules(player)].sort(compareByFrame)
