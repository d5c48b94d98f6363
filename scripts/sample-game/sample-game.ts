import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { writeReplay } from '../replay-writer/write-replay.ts'
import { SAMPLE_MAP } from './sample-map.ts'
import { runGameScript } from './game-script.ts'

export const SAMPLE_FILE = new URL('../../resources/sample/highground-sample.rep', import.meta.url)

export function writeSampleGame(): Uint8Array {
  return writeReplay({
    // This generation uses our own deterministic compressor. The output of zlib varies with its version and the CPU.
    generation: '1.16 or earlier',
    title: 'Scripted sample game',
    playedAt: Date.UTC(2027, 0, 1, 12),
    map: SAMPLE_MAP,
    players: [
      { name: 'Scripted Terran', race: 'Terran', color: 1 },
      { name: 'Scripted Protoss', race: 'Protoss', color: 4 },
    ],
    commands: runGameScript(readBroodWar(writeReplay({ map: SAMPLE_MAP })).map),
  })
}
