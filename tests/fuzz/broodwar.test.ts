import { expect, test } from 'vitest'
import { writeMapFile } from '../../scripts/replay-writer/write-archive.ts'
import { findUniformTileId, writeChk } from '../../scripts/replay-writer/write-chk.ts'
import { writeCommands } from '../../scripts/replay-writer/write-commands.ts'
import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { decodeCommand } from '../../src-main/analysis/games/broodwar/replay/decode-command.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { createTerrainReport } from '../../src-main/exports/reports/terrain-report.ts'
import { mutateBytes } from './mutations.ts'
import { runFuzzCases } from './run-cases.ts'
import { SAMPLE_COMMANDS, GENERATIONS, assignConsecutiveFrames } from '../analysis/games/broodwar/fixtures.ts'

const [groundTile, wallTile] = [findUniformTileId('jungle'), findUniformTileId('jungle', { walkable: false })]
const map = {
  width: 24,
  height: 16,
  tileAt: (x, y) => (x === 12 && (y < 6 || y > 8) ? wallTile : groundTile),
  starts: [
    [128, 112],
    [640, 336],
  ],
  units: [176, 176, 188, 200, 36].map((type, index) => ({ type, position: [256 + 64 * index, 240], resources: 1000 })),
  unitSprites: [{ type: 174, position: [400, 240] }],
}
const commands = assignConsecutiveFrames(SAMPLE_COMMANDS)

function validateReplay({ info, replay, map }) {
  for (let index = 0; index < (replay?.commands.count ?? 0); index++) decodeCommand(replay.commands, index)
  expect(info.players.every(({ apm, team }) => Number.isFinite(apm + team))).toBe(true)
  expect(map.walkable.length).toBe(map.width * map.height * 16)
}

const analyzeMap = ({ map }) => createTerrainReport(analyzeTerrain(map, BROOD_WAR))

// Mutations of compressed bytes rarely pass decompression, so the contents are also mutated before compression.
test.each([
  ...GENERATIONS.map((generation) => [
    `replays of ${generation}`,
    writeReplay({ generation, map, commands }),
    (bytes) => bytes,
    validateReplay,
  ]),
  [
    'commands',
    writeCommands(commands, () => 0, true),
    (bytes) => writeReplay({ map, commands: bytes }),
    validateReplay,
  ],
  ['map archives', writeMapFile(map), (bytes) => bytes, validateReplay],
  ['scenarios', writeChk(map), (bytes) => writeReplay({ map: bytes }), analyzeMap],
])('mutated %s either parse or throw an InputError', (_, original, wrapInFile, validate) =>
  runFuzzCases(300, (random) => validate(readBroodWar(wrapInFile(mutateBytes(original, random))))),
)
