import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { SAMPLE_MAP } from '../../scripts/sample-game/sample-map.ts'
import { runGameScript } from '../../scripts/sample-game/game-script.ts'
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'

let sampleCommands

/**
 * Returns a replay file of the sample game with other player names. `overrides` replaces options of `writeReplay`, such
 * as `map` or `commands`.
 */
export function createSampleVariant(terranName, protossName, overrides = {}) {
  sampleCommands ??= runGameScript(readBroodWar(writeReplay({ map: SAMPLE_MAP })).map)
  const players = [
    { name: terranName, race: 'Terran' },
    { name: protossName, race: 'Protoss' },
  ]
  const bytes = writeReplay({
    generation: '1.16 or earlier',
    map: SAMPLE_MAP,
    players,
    commands: sampleCommands,
    ...overrides,
  })
  return { name: `${terranName} v ${protossName}.rep`, bytes }
}
