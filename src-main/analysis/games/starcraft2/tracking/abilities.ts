// Ability ids are sc2reader's, with first builds checked on replays. The other numbers are those of the game's
// catalogs, in tiles and game seconds.
import type { Ability } from '../../../casts/resolve-casts.ts'
import { TILE_SIZE } from '../../../grid/coordinates.ts'
import {
  createCircularArea,
  createNuclearEffect,
  type Spell,
  type SpellEffect,
  type SpellId,
} from '../../../model/spells.ts'
import { LOOPS_PER_GAME_SECOND } from '../limits.ts'

export interface SelectableAbility extends Ability {
  /** The types that respond to it. A command counts only if one is selected, which guards against a changed id. */
  readonly casterNames: readonly string[]
  /** Whether a command that targets a unit is another of the caster's abilities, such as Chrono Boost. */
  readonly needsGroundTarget?: boolean
}

const BUILD_4_0 = 59587
const BUILD_4_1 = 60196
const BUILD_4_8 = 71061
const BUILD_4_11 = 77379
const BUILD_4_11_3 = 77661
/** From 5.0.12, the Mothership's Cloaking Field has to be cast. */
export const ACTIVE_CLOAKING_FIELD_BUILD = 91115
const BUILD_5_0_15 = 95122
const BUILD_5_0_16 = 97364
const VOID_BETA_BUILD = 34784

/** Ids by first build, newest first. Ten abilities keep their distance from Stimpack in every build. */
const ABILITY_IDS = [
  { build: 80949, stim: 133, blindingCloud: 383, parasiticBomb: 609 },
  { build: BUILD_4_8, stim: 131, blindingCloud: 381, parasiticBomb: 607 },
  { build: 70154, stim: 131, blindingCloud: 371, parasiticBomb: 603 },
  { build: 51702, stim: 131, blindingCloud: 370, parasiticBomb: 603 },
  { build: 48258, stim: 130, blindingCloud: 369, parasiticBomb: 602 },
  { build: 47185, stim: 130, blindingCloud: 369, parasiticBomb: 594 },
  { build: 44401, stim: 126, blindingCloud: 365, parasiticBomb: 590 },
  { build: 34784, stim: 123, blindingCloud: 360, parasiticBomb: 540 },
  { build: 0, stim: 123, blindingCloud: 358 },
]
/** Revelation's duration by first build, newest first. */
const REVELATION_SECONDS = [
  [81433, 28],
  [79998, 21],
  [BUILD_4_0, 42],
  [0, 60],
]
/** From 5.0.15, the damage of each pulse of a Psionic Storm by first build, newest first. */
const STORM_PULSE_DAMAGE = [
  [98725, 6.85],
  [98310, 7],
  [BUILD_5_0_15, 6.25],
]
/** The last ids of the list move in most patches. Among them, the caster and the kind of target identify an ability. */
const LATE_ABILITY_IDS = Array.from({ length: 50 }, (_, index) => 696 + index)
/** The frames between the arrival in range and the effect of a spell with a target. */
const CAST_DELAY_FRAMES = 4

const findByBuild = (table: readonly number[][], build: number): number | undefined =>
  table.find(([firstBuild]) => firstBuild <= build)?.[1]

function createAbility(
  id: SpellId,
  casterNames: readonly string[],
  { range = Infinity, radius = 0, seconds = Infinity }: { range?: number; radius?: number; seconds?: number },
  effect: SpellEffect,
  onCarrierDeath?: Spell['onCarrierDeath'],
): SelectableAbility {
  const area = radius > 0 ? createCircularArea(radius * TILE_SIZE) : null
  const durationFrames = Math.round(seconds * LOOPS_PER_GAME_SECOND)
  const spell = { id, casterName: casterNames[0], durationFrames, area, onCarrierDeath, effect }
  return { spell, casterNames, range: range * TILE_SIZE, delayFrames: range < Infinity ? CAST_DELAY_FRAMES : 0 }
}

function createDamageEffect(damagePerSecond: number, hitsFriends = false): SpellEffect & { kind: 'damage' } {
  return { kind: 'damage', damagePerFrame: damagePerSecond / LOOPS_PER_GAME_SECOND, hitsFriends, stacks: false }
}

export const CLOAKING_FIELD = createAbility(
  'cloakingField',
  ['MOTHERSHIP'],
  { radius: 5, seconds: 28 },
  { kind: 'cloakField', cloaksBuildings: true },
  'ends',
)

/** Returns the abilities of `build` that change threat or vision or are drawn on the map, with their possible ids. */
export function listAbilities(
  build: number,
): { readonly ids: readonly number[]; readonly ability: SelectableAbility }[] {
  const ids = ABILITY_IDS.find((entry) => entry.build <= build) as (typeof ABILITY_IDS)[number]
  const stim = createAbility('stim', ['MARINE', 'MARAUDER'], { seconds: 15 }, { kind: 'stim', cooldownFactor: 1 / 1.5 })
  // A cloak lasts until it is switched off or the energy runs out, which takes about this long.
  const createCloak = (casterNames: string[]): SelectableAbility =>
    createAbility('cloak', casterNames, { seconds: 100 }, { kind: 'cloak' })
  const stormPulseDamage = findByBuild(STORM_PULSE_DAMAGE, build)
  const storm = stormPulseDamage
    ? createAbility(
        'psionicStorm',
        ['HIGHTEMPLAR'],
        { range: 8, radius: 2, seconds: 8.4 },
        createDamageEffect(stormPulseDamage / 0.56, true),
      )
    : createAbility(
        'psionicStorm',
        ['HIGHTEMPLAR'],
        { range: 9, radius: 1.5, seconds: 4 },
        createDamageEffect(20, true),
      )
  const fungalGrowth = createAbility(
    'fungalGrowth',
    ['INFESTOR'],
    {
      range: build >= ACTIVE_CLOAKING_FIELD_BUILD ? 9 : 10,
      radius: build >= BUILD_4_1 ? 2.25 : build >= BUILD_4_0 ? 2.5 : 2,
      seconds: 4,
    },
    createDamageEffect(build >= ACTIVE_CLOAKING_FIELD_BUILD ? 6.25 : 7.5),
  )
  const [ghostNames, displayOnly] = [['GHOST', 'GHOSTALTERNATE'], { kind: 'displayOnly' } as const]
  const createRecall = (casterName: string, radius: number): SelectableAbility =>
    createAbility('recall', [casterName], { radius, seconds: 5 }, displayOnly)
  const entries: [number | undefined, SelectableAbility][] = [
    [ids.stim - 61, fungalGrowth],
    [ids.stim - 19, stim],
    [ids.stim, stim],
    [ids.stim + 1, createCloak(ghostNames)],
    [ids.stim + 6, createCloak(['BANSHEE'])],
    [ids.stim + 8, createAbility('scannerSweep', ['ORBITALCOMMAND'], { radius: 13, seconds: 12.28 }, { kind: 'scan' })],
    [ids.stim + 45, storm],
    [ids.stim - 55, createRecall('MOTHERSHIP', 6.5)],
    [
      ids.stim + 107,
      createAbility(
        'nuclearStrike',
        ghostNames,
        { range: 12, radius: 8, seconds: 20 },
        createNuclearEffect(300, 20 * LOOPS_PER_GAME_SECOND),
      ),
    ],
    [ids.stim + 110, createAbility('emp', ghostNames, { range: 10, radius: 1.5, seconds: 3 }, displayOnly)],
    [
      ids.blindingCloud,
      createAbility(
        'blindingCloud',
        ['VIPER'],
        { range: 10, radius: 2, seconds: 8 },
        { kind: 'disarm', allowsMelee: true },
      ),
    ],
    [
      ids.blindingCloud + (build >= BUILD_4_8 ? 38 : 42),
      createAbility(
        'revelation',
        ['ORACLE'],
        { range: build >= VOID_BETA_BUILD ? 12 : 9, radius: 6, seconds: findByBuild(REVELATION_SECONDS, build) },
        { kind: 'reveal', detects: build >= VOID_BETA_BUILD },
      ),
    ],
    [
      ids.parasiticBomb,
      createAbility(
        'parasiticBomb',
        ['VIPER'],
        { range: 8, radius: 3, seconds: 10 },
        { ...createDamageEffect(12), isAirOnly: true },
        'stays',
      ),
    ],
  ]
  const shroud = createAbility(
    'microbialShroud',
    ['INFESTOR'],
    { range: build >= BUILD_5_0_16 ? 12 : 9, radius: build >= BUILD_4_11_3 ? 3.5 : 3, seconds: 15 },
    { kind: 'dampen', damageFactor: 0.5, attackers: build >= BUILD_5_0_15 ? 'ranged' : 'flying' },
  )
  const lateAbilities: [firstBuild: number, SelectableAbility][] = [
    [BUILD_4_0, { ...createRecall('NEXUS', 2.5), needsGroundTarget: true }],
    [BUILD_4_11, { ...shroud, needsGroundTarget: true }],
    [ACTIVE_CLOAKING_FIELD_BUILD, CLOAKING_FIELD],
  ]
  return [
    ...entries.flatMap(([id, ability]) => (id === undefined ? [] : { ids: [id], ability })),
    ...lateAbilities.flatMap(([firstBuild, ability]) => (build < firstBuild ? [] : { ids: LATE_ABILITY_IDS, ability })),
  ]
}
