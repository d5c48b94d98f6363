// The patches whose catalogs are not published, as changes to a neighboring patch. The numbers are those of Blizzard's
// patch notes as collected in stared/sc2patch, and the builds are those of Blizzard/s2protocol. That lists base builds
// only, so 2.1.1.29261 and 2.1.9.34644 are from version strings that other tools print. A balance update between two
// builds counts from the later one.
import type { Expansion } from '../../src-main/analysis/games/starcraft2/expansion.ts'
import { LOOPS_PER_GAME_SECOND, LOOPS_PER_SECOND } from '../../src-main/analysis/games/starcraft2/limits.ts'
import type { PatchFacts } from '../../src-main/analysis/games/starcraft2/rules.ts'
import type { Research, UnitType } from '../../src-main/analysis/model/rules.ts'
import { TYPE_NAMES, UPGRADE_KEYS } from './supplemental-data.ts'
import { toPixels, toPixelsPerFrame } from './unit-types.ts'

type DeepPartial<T> = T extends object ? { readonly [Key in keyof T]?: DeepPartial<T[Key]> } : T

interface DocumentedPatch {
  readonly expansion?: Expansion
  readonly build: number
  /** The build of the patch that it differs from: one with catalogs, or an earlier entry of the list. */
  readonly baseBuild: number
  /** By catalog id, or by several that spaces separate. */
  readonly units?: Readonly<Record<string, DeepPartial<UnitType>>>
  readonly upgrades?: Readonly<Record<string, DeepPartial<Research>>>
  readonly splash?: DeepPartial<PatchFacts['splash']>
}

// Notes since Legacy of the Void are in real seconds, and earlier ones in game seconds.
const toFrames = (realSeconds: number): number => Math.round(realSeconds * LOOPS_PER_SECOND)
const toSpeed = (cellsPerRealSecond: number): number =>
  toPixelsPerFrame((cellsPerRealSecond * LOOPS_PER_GAME_SECOND) / LOOPS_PER_SECOND)
/** A Cyclone's range is measured from a quarter of a cell outside its box. */
const toCycloneRange = (cells: number): number => toPixels(cells + 0.25)
const OLD_CYCLONE_WEAPON = { damage: 18, damagePerUpgrade: 2, cooldown: 16, maxRange: toCycloneRange(7) }
const HEART_OF_THE_SWARM = 'Heart of the Swarm'

const DOCUMENTED_PATCHES: readonly DocumentedPatch[] = [
  // 5.0.11
  {
    build: 89634,
    baseBuild: 87702,
    units: {
      Archon: { box: [18, 18, 17, 17], groundWeapon: { maxRange: 110 }, airWeapon: { maxRange: 110 } },
      'HighTemplar Observer': { speed: toSpeed(2.82) },
      Sentry: { buildFrames: toFrames(22.86), speed: toSpeed(3.5) },
      Cyclone: { groundWeapon: { maxRange: toCycloneRange(7.5) }, airWeapon: { maxRange: toCycloneRange(7.5) } },
      'Liberator LiberatorAG': { gas: 125 },
      Raven: { gas: 150, buildFrames: toFrames(34.3) },
      AutoTurret: { hp: 100, armor: 0 },
      BroodLord: { speed: toSpeed(2.24) },
      'Hatchery Lair': { sight: toPixels(12) },
      'CreepTumor CreepTumorQueen CreepTumorBurrowed': { sight: toPixels(10) },
      Ravager: { buildFrames: toFrames(12.14) },
      Ultralisk: { box: [22, 22, 21, 21], groundWeapon: { maxRange: 38 } },
    },
    upgrades: {
      'ProtossGroundWeapons ProtossGroundArmors ProtossShields': {
        levels: [121.4, 144.6, 167.85].map((seconds) => ({ frames: toFrames(seconds) })),
      },
      ObserverGraviticBooster: { effects: [{ add: toSpeed(1.41) }] },
      BansheeSpeed: { levels: [{ minerals: 125, gas: 125, frames: toFrames(100) }] },
      EvolveMuscularAugments: { effects: [{ add: toSpeed(0.98) }] },
    },
    splash: { DISRUPTOR: { rings: [[toPixels(1.375)]] } },
  },
  // The update of April 2017, and 3.14
  { build: 52910, baseBuild: 51149, units: { Adept: { hp: 70 } } },
  {
    build: 53644,
    baseBuild: 52910,
    units: {
      Tempest: { airWeapon: { bonusAgainst: { Massive: 22 } } },
      AutoTurret: { groundWeapon: { damage: 18 }, airWeapon: { damage: 18 } },
      'Thor ThorAP': { armor: 2 },
    },
    upgrades: { Charge: { levels: [{ minerals: 100, gas: 100 }] } },
  },
  // 3.9.1, 3.9.0, 3.8, 3.3, 3.1.2 and the release. Each has the values that the entry before it replaced.
  {
    build: 48960,
    baseBuild: 51149,
    units: { Corruptor: { speed: toSpeed(4.1343) }, 'Hydralisk HydraliskBurrowed': { hp: 80 } },
  },
  { build: 48645, baseBuild: 48960, upgrades: { CentrificalHooks: { effects: [{ add: 10 }] } } },
  {
    build: 48258,
    baseBuild: 48645,
    units: {
      Tempest: { groundWeapon: { damage: 35, maxRange: toPixels(8) } },
      Cyclone: { groundWeapon: { maxRange: toCycloneRange(4) } },
    },
  },
  {
    build: 42932,
    baseBuild: 48258,
    units: {
      Tempest: { supply: 4, groundWeapon: { damage: 30, maxRange: toPixels(15) } },
      VoidRay: { speed: toSpeed(3.15) },
      'WarpPrism WarpPrismPhasing': { hp: 100 },
      Cyclone: {
        supply: 4,
        hp: 120,
        speed: toSpeed(4.725),
        groundWeapon: { ...OLD_CYCLONE_WEAPON, bonusAgainst: { Armored: 0 } },
        airWeapon: OLD_CYCLONE_WEAPON,
      },
      Liberator: { airWeapon: { bonusAgainst: { Light: 2 } } },
      AutoTurret: { groundWeapon: { damage: 16 }, airWeapon: { damage: 16 } },
      SiegeTank: { hp: 160 },
      SiegeTankSieged: {
        hp: 160,
        groundWeapon: { damage: 35, bonusAgainst: { Armored: 15 }, cooldown: 2 * LOOPS_PER_SECOND },
      },
      VikingAssault: { groundWeapon: { bonusAgainst: { Mechanical: 0 } } },
      BroodLord: { groundWeapon: { maxRange: toPixels(11) } },
      'SwarmHostMP SwarmHostBurrowedMP': { minerals: 150, groundWeapon: { damage: 12 } },
      LocustMP: { groundWeapon: { damage: 12 } },
      'Ultralisk UltraliskBurrowed': { armor: 1 },
    },
    upgrades: { CentrificalHooks: { effects: [{ add: 0 }] }, ChitinousPlating: { effects: [{ add: 4 }] } },
    splash: { THOR: { rings: [[toPixels(0.5)]] } },
  },
  {
    build: 40384,
    baseBuild: 42932,
    units: {
      Colossus: { groundWeapon: { cooldown: 1.65 * LOOPS_PER_GAME_SECOND } },
      Cyclone: { gas: 150, supply: 3 },
      Liberator: { airWeapon: { damage: 7, bonusAgainst: { Light: 0 } } },
      'SwarmHostMP SwarmHostBurrowedMP': { minerals: 200, gas: 100 },
    },
  },
  { build: 0, baseBuild: 40384, units: { Adept: { groundWeapon: { bonusAgainst: { Light: 13 } } } } },
  // 2.1.9, which was the last balance patch, 2.1.1, 2.1 and 2.0, likewise
  { expansion: HEART_OF_THE_SWARM, build: 34644, baseBuild: 51149 },
  {
    expansion: HEART_OF_THE_SWARM,
    build: 29261,
    baseBuild: 34644,
    units: {
      Tempest: { airWeapon: { bonusAgainst: { Massive: 50 } } },
      'SwarmHostMP SwarmHostBurrowedMP': { minerals: 200, gas: 100, supply: 3 },
      SwarmHostMP: { speed: toPixelsPerFrame(2.25) },
    },
  },
  {
    expansion: HEART_OF_THE_SWARM,
    build: 28667,
    baseBuild: 29261,
    units: {
      MothershipCore: { sight: toPixels(14) },
      Hydralisk: {
        groundWeapon: { cooldown: 0.83 * LOOPS_PER_GAME_SECOND },
        airWeapon: { cooldown: 0.83 * LOOPS_PER_GAME_SECOND },
      },
    },
  },
  {
    expansion: HEART_OF_THE_SWARM,
    build: 0,
    baseBuild: 28667,
    units: {
      Oracle: { speed: toPixelsPerFrame(3.375) },
      SiegeTankSieged: { groundWeapon: { cooldown: 3 * LOOPS_PER_GAME_SECOND } },
    },
  },
]

/** Returns a copy of `base` with the leaves of `changes`. Arrays are merged by index. */
function mergeDeep<T>(base: T, changes: unknown): T {
  if (typeof changes !== 'object' || changes === null) return changes as T
  const result = (Array.isArray(base) ? [...base] : { ...base }) as Record<string, unknown>
  for (const [key, value] of Object.entries(changes)) result[key] = mergeDeep(result[key], value)
  return result as T
}

/** `catalogIds` has the catalog id of each of `rows`. */
function mergeRows<Row>(rows: readonly Row[], catalogIds: readonly string[], changes: object = {}): Row[] {
  const result = [...rows]
  for (const [key, rowChanges] of Object.entries(changes))
    for (const catalogId of key.split(' ')) {
      const index = catalogIds.indexOf(catalogId)
      if (index < 0) throw new Error(`A documented patch changes the unknown catalog id ${catalogId}`)
      result[index] = mergeDeep(result[index], rowChanges)
    }
  return result
}

/** Returns `catalogPatches` with the documented patches added, by expansion and newest first. */
export function addDocumentedPatches(catalogPatches: readonly PatchFacts[]): PatchFacts[] {
  const patches = [...catalogPatches]
  for (const {
    expansion = 'Legacy of the Void',
    build,
    baseBuild,
    units,
    upgrades,
    splash = {},
  } of DOCUMENTED_PATCHES) {
    const base = patches.find((patch) => patch.expansion === expansion && patch.build === baseBuild)
    if (!base) throw new Error(`No patch of ${expansion} has the base build ${baseBuild}`)
    patches.push({
      ...base,
      build,
      source: 'estimated',
      units: mergeRows(base.units, TYPE_NAMES, units),
      upgrades: mergeRows(base.upgrades, UPGRADE_KEYS, upgrades),
      splash: mergeDeep(base.splash, splash),
    })
  }
  return [...Map.groupBy(patches, ({ expansion }) => expansion).values()].flatMap((group) =>
    group.toSorted((a, b) => b.build - a.build),
  )
}
