import { expect, test } from 'vitest'
import { encodeUint32, encodeUint16 } from '../../../../../scripts/replay-writer/encode-fields.ts'
import { writeMapFile } from '../../../../../scripts/replay-writer/write-archive.ts'
import { encodeChkSection, findUniformTileId, writeChk } from '../../../../../scripts/replay-writer/write-chk.ts'
import { readScenario } from '../../../../../src-main/analysis/games/broodwar/map/chk.ts'
import { TILESETS } from '../../../../../src-main/analysis/games/broodwar/map/tilesets.ts'
import { readBroodWar } from '../../../../../src-main/analysis/games/broodwar/read.ts'
import { formatMessage } from '../../../../../src-main/presentation/messages/format-message.ts'

const readMap = (spec) => readBroodWar(writeMapFile(spec)).map
const readWithSections = (...sections) => readScenario(Buffer.concat([writeChk({ width: 8, height: 8 }), ...sections]))
const MINIMAL_SECTIONS = [
  encodeChkSection('DIM ', encodeUint16(2, 2)),
  encodeChkSection('MTXM', encodeUint16(32, 32, 32, 32)),
]

test('reads the name, size and start locations of a map file', () => {
  const { info, map, replay } = readBroodWar(writeMapFile({ name: '\x04Lost \x03Isle', width: 96, height: 64 }))
  expect(info).toMatchObject({ kind: 'map', frames: 0, players: [], map: { name: 'Lost Isle', width: 96, height: 64 } })
  expect(map.starts.map(({ tile }) => tile)).toEqual([
    [6, 6],
    [86, 55],
  ])
  expect(replay).toBeNull()
})

test('omits start locations with an invalid slot or outside the map', () => {
  const units = [
    { type: 214, position: [500, 500], owner: 200 },
    { type: 214, position: [5000, 500], owner: 2 },
  ]
  expect(readMap({ units }).starts.map(({ slot }) => slot)).toEqual([0, 1])
})

test.each(TILESETS)('derives walkable and unwalkable cells from the %s tileset', (tileset) => {
  const [groundTile, wallTile] = [findUniformTileId(tileset), findUniformTileId(tileset, { walkable: false })]
  const { walkable } = readMap({ tileset, width: 16, height: 16, tileAt: (x) => (x === 1 ? wallTile : groundTile) })
  expect(walkable.subarray(0, 12).join('')).toBe('111100001111')
})

test("marks tiles under the game's console as unwalkable and unbuildable", () => {
  const { buildable, walkable } = readMap({ width: 12, height: 3 })
  expect(buildable.join('')).toBe('111111111111' + '000001100000' + '000000000000')
  expect(walkable.reduce((sum, cell) => sum + cell)).toBe(14 * 16)
})

test('treats an unknown tile id as unwalkable and adds a warning', () => {
  const groundTile = findUniformTileId('jungle')
  const map = readMap({ tileAt: (x, y) => (y === 0 && x < 3 ? 0x7fff : groundTile) })
  expect(map.warnings.map(formatMessage)).toEqual([
    expect.stringMatching(/^3 of the map's tiles are not in the jungle tileset/),
  ])
  expect(map.walkable.subarray(0, 16).join('')).toBe('0000000000001111')
})

test('overlays later MTXM sections on the start of earlier ones, for any length', () => {
  const { tiles } = readWithSections(
    encodeChkSection('MTXM', Buffer.alloc(999, 1)),
    encodeChkSection('MTXM', Uint8Array.of(40, 0, 41)),
  )
  expect([...tiles.subarray(0, 3)]).toEqual([40, 0x100 + 41, 0x101])
  expect(tiles).toHaveLength(64)
})

test('follows a negative length to a nested section and terminates', () => {
  const nestedSection = encodeChkSection('ERA ', encodeUint16(6))
  expect(
    readWithSections(
      encodeChkSection('JUNK', nestedSection),
      encodeChkSection('BACK', Buffer.alloc(0), -8 - nestedSection.length),
    ).tileset,
  ).toBe('ice')
})

test('selects the tileset from the low three bits of ERA', () => {
  expect(readWithSections(encodeChkSection('ERA ', encodeUint16(0xff05))).tileset).toBe('desert')
})

test('defaults the tileset and name when their sections are missing', () => {
  expect(readMap(Buffer.concat(MINIMAL_SECTIONS))).toMatchObject({ tileset: 'badlands', name: 'Untitled map' })
})

test('reads the name from the extended string table', () => {
  const strings = encodeChkSection('STRx', Buffer.concat([encodeUint32(1, 8), Buffer.from('Wide\0')]))
  expect(readWithSections(strings).name).toBe('Wide')
})

test('lists neutral units and sprites, excluding mobile, disabled, player-owned and out-of-bounds ones', () => {
  const [mineral, critter, door, temple, marine] = [176, 89, 205, 174, 0]
  const { neutrals } = readMap({
    units: [
      { type: mineral, position: [64, 48], resources: 1500 },
      { type: mineral, position: [9000, 48] },
      { type: critter, position: [300, 300] },
      { type: marine, position: [340, 300] },
      { type: marine, position: [400, 300], owner: 0 },
      { type: 60_000, position: [500, 300] },
    ],
    unitSprites: [
      { type: temple, position: [600, 600] },
      { type: door, position: [900, 600], disabled: true },
    ],
  })
  expect(neutrals).toEqual([
    { type: temple, position: [600, 600], resources: 0 },
    { type: mineral, position: [64, 48], resources: 1500 },
  ])
})

test.each([
  [/does not state its size/, [MINIMAL_SECTIONS[1]]],
  [/has no terrain/, [MINIMAL_SECTIONS[0]]],
  [/257×2 tiles/, [...MINIMAL_SECTIONS, encodeChkSection('DIM ', encodeUint16(257, 2))]],
  [/0×2 tiles/, [...MINIMAL_SECTIONS, encodeChkSection('DIM ', encodeUint16(0, 2))]],
  [/more than 100000 sections/, [...MINIMAL_SECTIONS, Buffer.alloc(8 * 100_001)]],
  [/more than 100000 units/, [...MINIMAL_SECTIONS, encodeChkSection('UNIT', Buffer.alloc(36 * 100_001))]],
])('throws %s for an invalid map', (expectedError, sections) => {
  expect(() => readScenario(Buffer.concat(sections))).toThrow(expectedError)
})
