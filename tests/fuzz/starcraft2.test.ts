import { expect, test } from 'vitest'
import { createMapMembers, writeMap } from '../../scripts/starcraft2-writer/write-map.ts'
import { createReplayMembers, writeReplay } from '../../scripts/starcraft2-writer/write-replay.ts'
import { readGame, reconstructGame } from '../../src-main/analysis/games/registry.ts'
import { STARCRAFT_2 } from '../../src-main/analysis/games/starcraft2/rules.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { mutateBytes } from './mutations.ts'
import { runFuzzCases } from './run-cases.ts'
import { hasSharedData } from '../support/shared-data.ts'
import { ALL_EVENTS_REPLAY_SPEC, MAP_SPEC, MAP_FILE } from '../analysis/games/starcraft2/fixtures.ts'
import { readSample } from '../analysis/games/starcraft2/samples.ts'

const SMALL_MAP = { ...MAP_SPEC, width: 24, height: 24, getCliffLevel: (x, y) => (x + y > 30 ? 2 : 1) }
const terrain = analyzeTerrain(readGame(MAP_FILE).map, STARCRAFT_2)

function validateReplay(file) {
  const { info, map } = file
  expect(info.players.every(({ apm, team }) => Number.isFinite(apm + team))).toBe(true)
  const isSameSize = map.width === terrain.map.width && map.height === terrain.map.height
  const { tracks } = reconstructGame(file, isSameSize ? terrain : analyzeTerrain(map, STARCRAFT_2))
  expect(tracks.keyX.every((x) => x <= map.width * 32) && tracks.keyY.every((y) => y <= map.height * 32)).toBe(true)
  expect(tracks.tag.every((_, unit) => tracks.firstKey[unit] < tracks.firstKey[unit + 1])).toBe(true)
}

const analyzeMap = ({ map }) => analyzeTerrain(map, STARCRAFT_2)
const validateMapSize = ({ info, map }) => expect(map.buildable).toHaveLength(info.map.width * info.map.height)
const returnUnchanged = (bytes) => bytes

// Mutations of compressed bytes rarely pass decompression, so the members are also mutated before compression.
test.each([
  ['replays', writeReplay(ALL_EVENTS_REPLAY_SPEC), returnUnchanged, validateReplay],
  ['maps', writeMap(SMALL_MAP), returnUnchanged, analyzeMap],
  ...Object.entries(createReplayMembers(ALL_EVENTS_REPLAY_SPEC)).map(([name, member]) => [
    name,
    member,
    (bytes) => writeReplay(ALL_EVENTS_REPLAY_SPEC, { [name]: bytes }),
    name === 'replay.initData' ? validateMapSize : validateReplay,
  ]),
  ...Object.entries(createMapMembers(SMALL_MAP)).map(([name, member]) => [
    name,
    member,
    (bytes) => writeMap(SMALL_MAP, { [name]: bytes }),
    analyzeMap,
  ]),
  ...(hasSharedData
    ? [['bzip2 replays', readSample('replays/4.7.0.70154-AcidPlantLE.SC2Replay'), returnUnchanged, ({ info }) => info]]
    : []),
])('mutated %s either parse or throw an InputError', (_, original, wrapInFile, validate) =>
  runFuzzCases(60, (random) => validate(readGame(wrapInFile(mutateBytes(original, random))))),
)
