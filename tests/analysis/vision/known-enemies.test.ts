import { describe, expect, it } from 'vitest'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { CLOAKED, COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { createBlankMap, parseAsciiMap } from '../../support/maps.ts'
import {
  listGroundTruthGameIds,
  createMatch,
  createUnit,
  secondsToFrames,
  loadGroundTruthMatch,
} from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { hasSharedData } from '../../support/shared-data.ts'

const [HOME_POSITION, SCOUT_POSITION, ENEMY_POSITION] = [
  [100, 100],
  [900, 1000],
  [1000, 1000],
]
const BURROWED = COMPLETED | CLOAKED

/** Returns keyframes that move a unit to `position` within one frame at `second`. */
const createTeleportKeyframes = (second, position) => [
  { frame: secondsToFrames(second) - 1 },
  { frame: secondsToFrames(second), position },
]
/**
 * Creates a marine that observes `ENEMY_POSITION` for ten seconds, moves to `HOME_POSITION`, and returns at
 * `returnSecond` if given.
 */
const createScout = (returnSecond = undefined) =>
  createUnit(0, 'marine', SCOUT_POSITION, {
    keyframes: [
      ...createTeleportKeyframes(10, HOME_POSITION),
      ...(returnSecond ? createTeleportKeyframes(returnSecond, SCOUT_POSITION) : []),
    ],
  })

const createViewpoint = (second, fields) => ({ frame: secondsToFrames(second), player: 0, view: 'known', ...fields })
const getKnownEnemies = (units, second, fields = {}, options = {}) =>
  new ThreatModel(createMatch(units, options)).vision.getKnownEnemies(createViewpoint(second, fields))

describe('visibility', () => {
  it("includes only enemies within a tile beyond a unit's sight range", () => {
    const units = [
      createUnit(0, 'marine', ENEMY_POSITION),
      createUnit(1, 'zealot', [1256, 1000]),
      createUnit(1, 'zealot', [1288, 1000]),
    ]
    expect(getKnownEnemies(units, 5).map(({ unit }) => unit)).toEqual([1])
  })

  it('is shared by allies', () => {
    const units = [createUnit(2, 'marine', SCOUT_POSITION), createUnit(1, 'zealot', ENEMY_POSITION)]
    expect(getKnownEnemies(units, 5, {}, { players: [{}, {}, { team: 0 }] })).toHaveLength(1)
    expect(getKnownEnemies(units, 5, {}, { players: [{}, {}, { team: 1 }] })).toHaveLength(0)
  })

  it('extends to lower ground, and to higher ground only for air units', () => {
    const map = parseAsciiMap('..^^ ..^^', 8)
    const [lowPosition, highPosition] = [
      [450, 200],
      [570, 200],
    ]
    const countVisibleEnemies = (type, from, to) =>
      getKnownEnemies([createUnit(0, type, from), createUnit(1, 'zealot', to)], 5, {}, { map }).length
    expect([
      countVisibleEnemies('marine', highPosition, lowPosition),
      countVisibleEnemies('marine', lowPosition, highPosition),
      countVisibleEnemies('wraith', lowPosition, highPosition),
    ]).toEqual([1, 0, 1])
  })

  it('is occluded by sight-blocking tiles', () => {
    const map = createBlankMap(32, 32)
    for (let y = 0; y < 32; y++) map.groundHeight[y * 32 + 12] = 1
    const tiles = new ThreatModel(createMatch([createUnit(0, 'marine', [336, 336])], { map })).vision.getVisibleTiles(
      0,
      0,
    )
    expect([...tiles.subarray(10 * 32, 10 * 32 + 16)].join('')).toBe('0011111111111000')
  })

  it('includes a cloaked unit only within detector range', () => {
    const units = [
      createUnit(0, 'marine', SCOUT_POSITION),
      createUnit(1, 'Dark Templar', ENEMY_POSITION, { flags: BURROWED }),
    ]
    expect(getKnownEnemies(units, 5)).toHaveLength(0)
    expect(getKnownEnemies([...units, createUnit(0, 'Missile Turret', SCOUT_POSITION)], 5)).toHaveLength(1)
  })
})

describe('memory', () => {
  const departingEnemy = createUnit(1, 'zealot', ENEMY_POSITION, {
    keyframes: createTeleportKeyframes(15, [1900, 1900]),
  })

  it('retains an enemy at its last observed position', () => {
    expect(getKnownEnemies([createScout(), departingEnemy], 20)).toMatchObject([
      { position: ENEMY_POSITION, remembered: true },
    ])
  })

  it('is dropped when the position is observed to be empty', () => {
    expect(getKnownEnemies([createScout(30), departingEnemy], 29)).toHaveLength(1)
    expect(getKnownEnemies([createScout(30), departingEnemy], 30)).toHaveLength(0)
  })

  it('is replaced when the unit is observed at another position', () => {
    const approachingEnemy = createUnit(1, 'zealot', ENEMY_POSITION, {
      keyframes: createTeleportKeyframes(15, [150, 100]),
    })
    expect(getKnownEnemies([createScout(), approachingEnemy], 20)).toMatchObject([
      { position: [150, 100], remembered: false, weight: 1 },
    ])
  })

  it('persists after an unobserved death but not after an observed one', () => {
    const createDyingCannon = (second) =>
      createUnit(1, 'Photon Cannon', ENEMY_POSITION, { death: secondsToFrames(second) })
    expect([
      getKnownEnemies([createScout(), createDyingCannon(15)], 20).length,
      getKnownEnemies([createScout(), createDyingCannon(5)], 20).length,
    ]).toEqual([1, 0])
  })

  it("halves a mobile unit's weight every memoryHalfLife and drops it below the minimum weight", () => {
    const getMemoryWeight = (second, memoryHalfLife) =>
      getKnownEnemies([createScout(), departingEnemy], second, { memoryHalfLife })[0]?.weight
    expect(getMemoryWeight(39.1, undefined)).toBeCloseTo(0.5, 2)
    expect(getMemoryWeight(39.1, 15)).toBeCloseTo(0.25, 2)
    expect(getMemoryWeight(500, Infinity)).toBe(1)
    expect(getMemoryWeight(500, 30)).toBeUndefined()
  })

  it('retains a building at weight 1 and marks it completed after its build time', () => {
    const unfinishedCannon = createUnit(1, 'Photon Cannon', ENEMY_POSITION, { flags: 0 })
    const model = new ThreatModel(createMatch([createScout(), unfinishedCannon]))
    expect(model.getSources(createViewpoint(20, { layer: 'ground' }))).toEqual([])
    expect(model.vision.getKnownEnemies(createViewpoint(590))).toMatchObject([{ weight: 1, flags: COMPLETED }])
  })

  it('retains a lurker observed burrowing until a detector shows its position empty', () => {
    const lurker = createUnit(1, 'lurker', ENEMY_POSITION, {
      keyframes: [{ frame: secondsToFrames(5), flags: BURROWED }, ...createTeleportKeyframes(12, [1900, 1900])],
    })
    const model = new ThreatModel(
      createMatch([
        createUnit(0, 'marine', SCOUT_POSITION),
        lurker,
        createUnit(0, 'observer', HOME_POSITION, { keyframes: createTeleportKeyframes(20, ENEMY_POSITION) }),
      ]),
    )
    const countThreatSources = (second) => model.getSources(createViewpoint(second, { layer: 'ground' })).length
    expect([4, 10, 19, 21].map(countThreatSources)).toEqual([0, 1, 1, 0])
  })

  it('and the active threat can be enabled independently and are additive', () => {
    const model = new ThreatModel(createMatch([createScout(), departingEnemy, createUnit(1, 'zealot', [200, 100])]))
    const computeFieldValues = (active, memory) =>
      model.computeField(createViewpoint(39.1, { layer: 'ground', active, memory })).values.slice()
    const cells = [125 * 256 + 125, 12 * 256 + 25]
    const sampleCells = (values) => cells.map((cell) => Math.round(values[cell]))
    expect(
      [
        computeFieldValues(true, false),
        computeFieldValues(false, true),
        computeFieldValues(true, true),
        computeFieldValues(false, false),
      ].map(sampleCells),
    ).toEqual([
      [0, 17],
      [9, 0],
      [9, 17],
      [0, 0],
    ])
  })
})

describe.skipIf(!hasSharedData)('in a real game', () => {
  it("a frame's field is identical after playback, backward seeking and random access", () => {
    const match = loadGroundTruthMatch(listGroundTruthGameIds()[0])
    const player = match.players[0].slot
    const random = createSeededRandom(3)
    const frames = Array.from({ length: 6 }, () => Math.floor((0.3 + 0.65 * random()) * match.tracks.frames))
    const computeFieldValues = (model, frame) =>
      model.computeField({ frame, player, layer: 'ground', view: 'known' }).values
    const copyBytes = (values) => Buffer.from(values.slice().buffer)
    const expectedByFrame = new Map(
      frames.map((frame) => [frame, copyBytes(computeFieldValues(new ThreatModel(match), frame))]),
    )
    expect([...expectedByFrame.values()].every((bytes) => bytes.some(Boolean))).toBe(true)

    const model = new ThreatModel(match)
    const playbackFrames = [...Array(300).keys()].map((step) => step * 77).concat(frames)
    for (const frame of [...playbackFrames.sort((a, b) => a - b), ...frames]) {
      const values = computeFieldValues(model, frame)
      if (expectedByFrame.has(frame)) expect(copyBytes(values).equals(expectedByFrame.get(frame))).toBe(true)
    }
  })
})

it('drops a mine that detonates on a visible tile and retains one that detonates unobserved', () => {
  const mine = createUnit(1, 'Spider Mine', ENEMY_POSITION, {
    keyframes: [{ frame: secondsToFrames(5), flags: BURROWED }],
    death: secondsToFrames(30),
  })
  expect(getKnownEnemies([createScout(20), mine], 25)).toHaveLength(1)
  expect(getKnownEnemies([createScout(20), mine], 60)).toHaveLength(0)
  expect(getKnownEnemies([createScout(40), mine], 60)).toHaveLength(1)
})
