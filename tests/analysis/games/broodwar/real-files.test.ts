import { describe, expect, test } from 'vitest'
import { getStartPositions } from '../../../../src-main/analysis/games/broodwar/map/chk.ts'
import { readBroodWar } from '../../../../src-main/analysis/games/broodwar/read.ts'
import { KIND } from '../../../../src-main/analysis/games/broodwar/replay/command-kinds.ts'
import { REFERENCE_MAP_NAMES, createMapFromReference, readTerrainReference } from '../../../support/maps.ts'
import { hasSharedData, listSharedFiles, readSharedFile, readSharedJson } from '../../../support/shared-data.ts'
import { formatMessage } from '../../../../src-main/presentation/messages/format-message.ts'

const readFixture = (path) => readBroodWar(readSharedFile(`broodwar/${path}`))
const stripColorCodes = (name) => name.replace(/\p{Cc}/gu, '').trim()
const countDifferences = (grid, digits) =>
  grid.reduce((count, value, index) => count + (value !== digits.charCodeAt(index) - 48), 0)

/** Converts a screp command name to a key of `KIND`. screp spells "Cloak" as "Cloack". */
const toKindName = (name) =>
  name
    .replace(/^./, (firstLetter) => firstLetter.toLowerCase())
    .replaceAll(' ', '')
    .replace('loack', 'loak')

function countByKind({ kind }) {
  const counts = new Uint32Array(256)
  for (const kindId of kind) counts[kindId]++
  return Object.fromEntries(Object.entries(KIND).flatMap(([name, id]) => (counts[id] ? [[name, counts[id]]] : [])))
}

describe.skipIf(!hasSharedData)('real files', () => {
  test.each(hasSharedData ? readSharedJson('broodwar/replays.json') : [])(
    'replay $id matches the output of screp',
    (expected) => {
      const { info, replay, map } = readFixture(`replays/${expected.id}.rep`)
      expect(info).toMatchObject({
        frames: expected.frames,
        commandCount: expected.commandCount,
        map: { name: stripColorCodes(expected.chkMapName), width: expected.mapWidth, height: expected.mapHeight },
        warnings: [],
      })
      expect(info.gameType.toLowerCase()).toBe(expected.gameType.toLowerCase())
      // screp also counts the start locations of observers' slots.
      expect(getStartPositions(replay.scenario).size).toBe(expected.startLocations)
      expect(map.starts.map(({ slot }) => slot)).toEqual(
        expect.arrayContaining(info.players.filter(({ observer }) => !observer).map(({ slot }) => slot)),
      )
      expect(info.players).toMatchObject(
        expected.players
          .toSorted((a, b) => a.slotId - b.slotId)
          .map(({ slotId, name, nameHex, race, type, apm, startLocation }) => ({
            slot: slotId,
            // screp decodes Windows-1252 incorrectly.
            name: name.includes('\uFFFD') ? Buffer.from(nameHex, 'hex').toString('latin1') : stripColorCodes(name),
            race,
            computer: type === 'Computer',
            apm,
            start: startLocation ?? null,
          })),
      )
      const counts = Object.entries(expected.commandsByType ?? {}).map(([name, count]) => [toKindName(name), count])
      expect(countByKind(replay.commands)).toEqual(Object.fromEntries(counts))
      if (
        expected.winnerTeam &&
        expected.players.length === 2 &&
        !expected.players.some(({ type }) => type === 'Computer')
      ) {
        const winner = expected.players.find(({ team }) => team === expected.winnerTeam)
        expect(info.winner.team).toBe(info.players.find(({ slot }) => slot === winner.slotId).team)
      }
    },
  )

  test.each([
    ['cp949-name-remastered', { players: [{ name: '버튼' }, {}] }],
    ['winner-leaves-first', { players: [{ name: 'Ann', team: 1 }, {}], winner: { team: 1 } }],
    ['observer-trains-one-worker', { players: [{ observer: false }, { observer: false }, { observer: true }] }],
  ])('describes the replay %s', (name, expected) => {
    expect(readBroodWar(readSharedFile(`faults/${name}.rep`)).info).toMatchObject(expected)
  })

  test.each(listSharedFiles('broodwar/engine-grids'))('the grids of %s match OpenBW', (file) => {
    const expected = readSharedJson(`broodwar/engine-grids/${file}`)
    const { map } = readFixture(`replays/${file.replace('.json.gz', '.rep')}`)
    expect([map.width, map.height]).toEqual([expected.width, expected.height])
    expect(countDifferences(map.walkable, expected.walkable)).toBe(0)
    expect(countDifferences(map.groundHeight, expected.groundHeight)).toBe(0)
    expect(countDifferences(map.level, expected.miniHeight)).toBe(0)
    expect(countDifferences(map.buildable, expected.buildableFlagOnly)).toBe(0)
  })

  test.each(REFERENCE_MAP_NAMES)('the grids, start locations and neutrals of %s match the engine', (name) => {
    const expected = readTerrainReference(name)
    const { map } = readFixture(`maps/${listSharedFiles('broodwar/maps').find((file) => file.startsWith(`${name}.`))}`)
    expect(countDifferences(map.walkable, expected.engineWalkable)).toBe(0)
    expect(countDifferences(map.groundHeight, expected.groundHeight)).toBe(0)
    expect(countDifferences(map.buildable, expected.buildable)).toBeLessThanOrEqual(12)
    expect(map.starts.map(({ tile }) => tile).sort()).toEqual(expected.startLocations.toSorted())
    // The engine reports all three mineral field variants as one type.
    const listNeutrals = ({ neutrals }) =>
      neutrals.map(({ type, position }) => [type > 176 && type < 179 ? 176 : type, ...position]).sort()
    expect(listNeutrals(map)).toEqual(listNeutrals(createMapFromReference(expected)))
  })

  test('decodes a Korean map name', () => {
    expect(readFixture('maps/heartbreak-ridge.scx').info.map.name).toBe('단장의 능선 1.1')
  })

  test.each([
    ['no-map-section.rep', /ends before its map/],
    ['text-file.rep', /not a StarCraft replay/],
    ['text-file-2.rep', /not a StarCraft replay/],
    ['unknown-signature.rep', /signature, "qeRS"/],
  ])('throws the specific error for %s', (file, expectedError) => {
    expect(() => readFixture(`unreadable/${file}`)).toThrow(expectedError)
  })

  test('reads the map of a modded game and warns that its commands are unreadable', () => {
    const { info, map } = readFixture('unreadable/modded-game.rep')
    expect(info.warnings.map(formatMessage)).toEqual([expect.stringContaining('commands cannot be read')])
    expect(map.walkable).toContain(1)
  })
})
