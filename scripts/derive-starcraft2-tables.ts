// Generates resources/starcraft2/ from the history of the game's catalogs, in git repositories with the layout of
// SC2Mapster/SC2GameData, and from python-sc2's dump of the engine's unit data, which gives the bot API's ids.
// usage: npm run derive:starcraft2 -- UNIT_FACTS.json GAME_DATA_REPOSITORY...
import { readFileSync, writeFileSync } from 'node:fs'
import type { Expansion } from '../src-main/analysis/games/starcraft2/expansion.ts'
import { LOOPS_PER_SECOND } from '../src-main/analysis/games/starcraft2/limits.ts'
import type { PatchFacts } from '../src-main/analysis/games/starcraft2/rules.ts'
import type { GameRules } from '../src-main/analysis/model/rules.ts'
import {
  getArrayField,
  getNumber,
  readBalanceCatalogs,
  readCatalog,
  readDisplayNames,
  SCENERY_LAYERS,
} from './starcraft2-tables/catalog.ts'
import { addDocumentedPatches } from './starcraft2-tables/documented-patches.ts'
import { listRevisions } from './starcraft2-tables/game-data.ts'
import { encodePatches, fillMissingEntries } from './starcraft2-tables/patches.ts'
import { deriveScenery } from './starcraft2-tables/scenery.ts'
import { deriveSplash } from './starcraft2-tables/splash.ts'
import { UPGRADE_KEYS } from './starcraft2-tables/supplemental-data.ts'
import { deriveUnitTypes, listUntrackedTypeNames, type UnitDumpRow } from './starcraft2-tables/unit-types.ts'
import { deriveUpgrades, listLevelIds } from './starcraft2-tables/upgrades.ts'

const [factsFile, ...repositories] = process.argv.slice(2)
const dump = JSON.parse(readFileSync(factsFile, 'utf8')) as { units: UnitDumpRow[] }
const revisions = listRevisions(repositories)
const [newestRevision, oldestRevision] = [revisions[0], revisions[revisions.length - 1]]
const labels = readDisplayNames(newestRevision)

// The earlier expansions have had no balance patch since the oldest revision.
const sources = [
  ...revisions.map((revision) => ({ revision, expansion: 'Legacy of the Void' as Expansion })),
  ...(['Heart of the Swarm', 'Wings of Liberty'] as const).map((expansion) => ({
    revision: oldestRevision,
    expansion,
  })),
].map(({ revision, expansion }) => ({
  expansion,
  build: revision.build,
  catalogs: readBalanceCatalogs(revision, expansion),
}))
const unitLists = fillMissingEntries(sources.map(({ catalogs }) => deriveUnitTypes(dump.units, catalogs, labels)))
const upgradeLists = fillMissingEntries(sources.map(({ catalogs }) => deriveUpgrades(catalogs, unitLists[0], labels)))
const catalogPatches = sources.map(({ expansion, build, catalogs }, index): PatchFacts => {
  const [, workers] = getArrayField(catalogs.Race.get('Terr') ?? [], 'StartingUnitArray').values()
  const initialWorkerCount = getNumber(workers, 'Count')
  const [units, upgrades] = [unitLists[index], upgradeLists[index]]
  return { expansion, build, source: 'exact', initialWorkerCount, units, upgrades, splash: deriveSplash(catalogs) }
})
const patches = encodePatches(addDocumentedPatches(catalogPatches))

const units = [...unitLists[0]]
const [unitCatalog, actors, footprints] = ['Unit', 'Actor', 'Footprint'].map((name) =>
  readCatalog(newestRevision, SCENERY_LAYERS, name),
)
const scenery = deriveScenery(unitCatalog, actors, footprints, units)
const rules: Omit<GameRules, 'combat'> = {
  game: 'starcraft2',
  framesPerSecond: LOOPS_PER_SECOND,
  countsInTiles: true,
  costsAreTotals: true,
  mineralLines: { cutCorners: { mineral: 1, geyser: 2 } },
  units,
  upgrades: upgradeLists[0],
  techs: [],
}
const upgradeNames = Object.fromEntries(
  UPGRADE_KEYS.flatMap((key, id) => listLevelIds(key).map((name, index) => [name, [id, index + 1]] as const)),
)

/** Writes one row per line, to keep diffs readable. */
function writeTable(name: string, table: unknown): void {
  const text = JSON.stringify(table).replace(/\{"(id|left|expansion)"|"\w+":\[\[/g, '\n$&')
  writeFileSync(new URL(`../resources/starcraft2/${name}.json`, import.meta.url), `${text}\n`)
}
writeTable('units', {
  rules,
  splash: catalogPatches[0].splash,
  upgradeNames,
  untrackedTypes: listUntrackedTypeNames(sources.map(({ catalogs }) => catalogs)),
})
writeTable('patches', patches)
writeTable('scenery', scenery)
