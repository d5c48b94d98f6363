// The numbers are the game's own, from the sources in NOTICE.
import { resolveCasts, type Ability, type UnitCommand } from '../../casts/resolve-casts.ts'
import {
  createCircularArea,
  createNuclearEffect,
  type Cast,
  type SpellArea,
  type SpellEffect,
  type SpellId,
} from '../../model/spells.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { NEVER, type UnitTracks } from '../../tracking/unit-tracks.ts'
import { getOrderId, isClick, type ResolvedCommand } from './estimate/commands/command-log.ts'
import { ORDER, UNIT } from './estimate/ids.ts'
import { BROOD_WAR } from './rules.ts'

// prettier-ignore
const OTHER_ORGANIC_TYPE_IDS: readonly number[] = [
  UNIT.marine, UNIT.firebat, UNIT.medic, UNIT.ghost, UNIT.scv, UNIT.zealot, UNIT.highTemplar, UNIT.darkTemplar,
]
const ORGANIC_TYPE_NAMES = BROOD_WAR.units
  .filter((type) => (type.race === 'Zerg' ? !hasTrait(type, 'egg') : OTHER_ORGANIC_TYPE_IDS.includes(type.id)))
  .map(({ name }) => name)

/** An instant spell stays on the map for this long. */
const INSTANT_SPELL_FRAMES = 48

const createSquareArea = (halfSize: number): SpellArea => ({ halfWidth: halfSize, halfHeight: halfSize, radius: 0 })

const createDisplayOnlyAbility = (
  id: SpellId,
  casterName: string,
  range: number,
  area: SpellArea,
  durationFrames = INSTANT_SPELL_FRAMES,
): Ability => ({
  range,
  delayFrames: 8,
  spell: { id, casterName, durationFrames, area, effect: { kind: 'displayOnly' } },
})

/** Creates an ability whose target carries the spell, by default until it dies. */
const createTargetedAbility = (
  id: SpellId,
  casterName: string,
  range: number,
  effect: SpellEffect,
  durationFrames = NEVER,
): Ability => ({
  range,
  delayFrames: 8,
  spell: { id, casterName, durationFrames, area: null, onCarrierDeath: 'ends', effect },
})

export const BROOD_WAR_ABILITIES = {
  parasite: createTargetedAbility('parasite', 'Zerg_Queen', 384, { kind: 'shareSight' }),
  flare: createTargetedAbility('opticalFlare', 'Terran_Medic', 288, { kind: 'blind', sight: 64 }),
  restore: createTargetedAbility(
    'restoration',
    'Terran_Medic',
    192,
    { kind: 'dispel', spellIds: ['parasite', 'opticalFlare', 'irradiate'] },
    1,
  ),
  // A nuclear strike lasts from the Ghost's aim until the impact.
  nuke: {
    range: 288,
    delayFrames: 8,
    spell: {
      id: 'nuclearStrike',
      casterName: 'Terran_Ghost',
      durationFrames: 340,
      area: createCircularArea(256),
      effect: createNuclearEffect(500, 340),
    },
  },
  recall: createDisplayOnlyAbility('recall', 'Protoss_Arbiter', Infinity, createSquareArea(64)),
  stasis: createDisplayOnlyAbility('stasisField', 'Protoss_Arbiter', 288, createSquareArea(48), 1048),
  plague: createDisplayOnlyAbility('plague', 'Zerg_Defiler', 288, createSquareArea(64)),
  emp: createDisplayOnlyAbility('emp', 'Terran_Science_Vessel', 256, createSquareArea(64)),
  storm: {
    range: 288,
    delayFrames: 8,
    spell: {
      id: 'psionicStorm',
      casterName: 'Protoss_High_Templar',
      durationFrames: 64,
      area: createCircularArea(48),
      effect: { kind: 'damage', damagePerFrame: 14 / 8, hitsFriends: true, stacks: false },
    },
  },
  irradiate: {
    range: 288,
    delayFrames: 8,
    spell: {
      id: 'irradiate',
      casterName: 'Terran_Science_Vessel',
      durationFrames: 600,
      // 32 px from the box of a typical carrier.
      area: { halfWidth: 16, halfHeight: 16, radius: 32 },
      onCarrierDeath: 'ends',
      effect: {
        kind: 'damage',
        damagePerFrame: 250 / 600,
        hitsFriends: true,
        stacks: true,
        typeNames: ORGANIC_TYPE_NAMES,
      },
    },
  },
  swarm: {
    range: 288,
    delayFrames: 8,
    spell: {
      id: 'darkSwarm',
      casterName: 'Zerg_Defiler',
      durationFrames: 900,
      area: { halfWidth: 80, halfHeight: 80, radius: 0 },
      effect: { kind: 'dodge', missChance: 1 },
    },
  },
  web: {
    range: 288,
    delayFrames: 8,
    spell: {
      id: 'disruptionWeb',
      casterName: 'Protoss_Corsair',
      durationFrames: 360,
      area: { halfWidth: 60, halfHeight: 40, radius: 0 },
      effect: { kind: 'disarm', allowsMelee: false },
    },
  },
  scan: {
    range: Infinity,
    delayFrames: 0,
    spell: {
      id: 'scannerSweep',
      casterName: 'Terran_Comsat_Station',
      durationFrames: 240,
      area: createCircularArea(320),
      effect: { kind: 'scan' },
    },
  },
  stim: {
    range: Infinity,
    delayFrames: 0,
    spell: {
      id: 'stim',
      casterName: 'Terran_Marine',
      durationFrames: 296,
      area: null,
      effect: { kind: 'stim', cooldownFactor: 0.5 },
    },
  },
} as const satisfies Record<string, Ability>

const ABILITIES_BY_ORDER = new Map<number, Ability>(
  (Object.keys(BROOD_WAR_ABILITIES) as (keyof typeof BROOD_WAR_ABILITIES)[]).flatMap((name) =>
    name === 'stim' ? [] : [[ORDER[name], BROOD_WAR_ABILITIES[name]]],
  ),
)

/** Lists the casts that `resolvedCommands` order. Cloak is not among them, because the tracks have it as a flag. */
export function listCasts(resolvedCommands: readonly ResolvedCommand[], tracks: UnitTracks): Cast[] {
  const commands: UnitCommand[] = []
  const casterTags = new Set<number>()
  for (const resolvedCommand of resolvedCommands) {
    const { frame, slot: owner, command, selection, target } = resolvedCommand
    const ability =
      command.kind === 'stim' ? BROOD_WAR_ABILITIES.stim : ABILITIES_BY_ORDER.get(getOrderId(resolvedCommand))
    if (!ability && !(isClick(command) && selection.members.some(({ tag }) => casterTags.has(tag)))) continue
    const tags = selection.members.map(({ tag }) => tag)
    if (ability && isClick(command)) for (const tag of tags) casterTags.add(tag)
    const click = isClick(command) ? command : undefined
    commands.push({
      frame,
      owner,
      tags,
      ability,
      queued: click?.queued ?? false,
      position: click?.position,
      targetTag: target?.tag,
    })
  }
  return resolveCasts(BROOD_WAR, tracks, commands)
}
