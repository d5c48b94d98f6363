import { describe, expect, it } from 'vitest'
import { computeHoldoutErrors } from '../../../accuracy/holdout-errors.ts'
import { computeQuantile } from '../../../bench/timing.ts'
import { writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { getDistance } from '../../../../src-main/analysis/grid/coordinates.ts'
import { getLosses } from '../../../../src-main/analysis/review/fights/losses.ts'
import { readGame, reconstructGame } from '../../../../src-main/analysis/games/registry.ts'
import { STARCRAFT_2 } from '../../../../src-main/analysis/games/starcraft2/rules.ts'
import { analyzeTerrain } from '../../../../src-main/analysis/terrain/analyze-terrain.ts'
import { createSnapshot } from '../../../../src-main/analysis/tracking/snapshot.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN, NEVER } from '../../../../src-main/analysis/tracking/unit-tracks.ts'
import { hasSharedData } from '../../../support/shared-data.ts'
import {
  createTypeChangeEvent,
  createBegunEvent,
  createBornEvent,
  ALL_EVENTS_REPLAY_SPEC,
  createCommandEvent,
  createRepeatEvents,
  createDiedEvent,
  createDoneEvent,
  createReplaySpec,
  createControlGroupEvent,
  MAP_FILE,
  createSelectionEvent,
  createTag,
} from './fixtures.ts'
import { REPLAYS_WITH_MAPS, readSample } from './samples.ts'

function reconstructFromSpec(spec) {
  const file = readGame(writeReplay(spec), MAP_FILE)
  const terrain = analyzeTerrain(file.map, STARCRAFT_2)
  const reconstruction = reconstructGame(file, terrain)
  const getLossCounts = () =>
    getLosses({ rules: STARCRAFT_2, terrain, players: file.info.players, tracks: reconstruction.tracks }).map(
      ({ owner, type, frame }) => [owner, STARCRAFT_2.units[type].name, frame],
    )
  /** Returns the state at `frame` of the unit with tag index `index`. Its position is in cells from the bottom left. */
  const getUnit = (frame, index) => {
    const { unit, x, y, type, flags, owner } = createSnapshot(reconstruction.tracks, frame)
    const row = unit.findIndex((unitIndex) => reconstruction.tracks.tag[unitIndex] === createTag(index))
    if (row < 0) return null
    const position = [x[row] / 32, 64 - y[row] / 32]
    return { position, name: STARCRAFT_2.units[type[row]].name, flags: flags[row], owner: owner[row], track: unit[row] }
  }
  return {
    ...reconstruction,
    getLosses: getLossCounts,
    getUnit,
    getErrorCells: (frame, index, ...position) => getDistance(getUnit(frame, index).position, position),
  }
}

const createOwnerChangeEvent = (loop, index, player) => ({ loop, kind: 'owner', tag: createTag(index), player })
const marines = [createBornEvent(10, 3, 'Marine', 1, 20, 20), createBornEvent(10, 4, 'Marine', 1, 22, 20)]

describe('recorded events', () => {
  const { getUnit, tracks, buildOrder } = reconstructFromSpec(ALL_EVENTS_REPLAY_SPEC)

  it('gives the exact frames of births, deaths and type changes', () => {
    expect([499, 500, 1799, 1800].map((frame) => getUnit(frame, 7)?.name)).toEqual([
      undefined,
      'MARINE',
      'MARINE',
      undefined,
    ])
    expect([399, 400, 700].map((frame) => getUnit(frame, 5).flags)).toEqual([0, COMPLETED, COMPLETED | FLYING])
  })

  it("continues a drone's track as its building from the start of construction", () => {
    expect(getUnit(300, 6)).toMatchObject({ name: 'SPAWNINGPOOL', position: [46.5, 20.5] })
    expect(getUnit(299, 6)).toMatchObject({ name: 'DRONE', track: getUnit(300, 6).track })
    expect(getUnit(301, 4)).toBeNull()
  })

  it('transfers a unit to its new owner', () => {
    expect([1099, 1100].map((frame) => getUnit(frame, 3).owner)).toEqual([1, 2])
  })

  it('keeps the original owner of a disguised changeling', () => {
    const game = reconstructFromSpec(
      createReplaySpec([createBornEvent(10, 3, 'ChangelingMarine', 2, 20, 20), createOwnerChangeEvent(10, 3, 1)]),
    )
    expect(game.getUnit(100, 3).owner).toBe(2)
  })

  it('counts deaths as losses, but not merges or owner changes near an enemy', () => {
    const { getLosses: getLossCounts } = reconstructFromSpec(
      createReplaySpec([
        createBornEvent(10, 3, 'Infestor', 2, 22, 20),
        ...['HighTemplar', 'HighTemplar', 'Immortal'].map((name, index) =>
          createBornEvent(10, 4 + index, name, 1, 20, 17),
        ),
        createBegunEvent(100, 8, 'Archon', 1, 20, 17),
        createDoneEvent(300, 8),
        createDiedEvent(300, 4, 20, 17),
        createDiedEvent(300, 5, 20, 17),
        createOwnerChangeEvent(400, 6, 2),
        createOwnerChangeEvent(700, 6, 1),
        createDiedEvent(900, 6, 20, 17),
      ]),
    )
    expect(getLossCounts()).toEqual([[1, 'IMMORTAL', 900]])
  })

  it('destroys all rectangles of a rock in the same frame', () => {
    expect(tracks.neutralRemovalFrames).toEqual([...Array(12).fill(NEVER), 1200, 1200, 1200])
  })

  it('lists units, buildings and research in the build order', () => {
    const getItemName = ({ kind, id }) =>
      kind === 'upgrade' ? STARCRAFT_2.upgrades[id].name : STARCRAFT_2.units[id].label
    expect(buildOrder.map(getItemName).sort()).toEqual(['Barracks', 'Marine', 'Medivac', 'Spawning Pool', 'Stimpack'])
  })

  it('omits sentry hallucinations and merges two templars into one archon', () => {
    const game = reconstructFromSpec(
      createReplaySpec([
        createBornEvent(0, 3, 'Gateway', 1, 20, 20),
        ...['Sentry', 'HighTemplar', 'HighTemplar'].map((name, index) =>
          createBornEvent(10, 4 + index, name, 1, 20, 17),
        ),
        createBornEvent(50, 7, 'Colossus', 1, 20, 30),
        createBegunEvent(100, 8, 'Archon', 1, 20, 17),
        createDoneEvent(300, 8),
        createDiedEvent(300, 5, 20, 17),
        createDiedEvent(300, 6, 20, 17),
      ]),
    )
    const names = [...createSnapshot(game.tracks, 150).type].map((type) => STARCRAFT_2.units[type].name)
    expect(names.sort()).toEqual(['ARCHON', 'COMMANDCENTER', 'GATEWAY', 'HATCHERY', 'SENTRY'])
  })

  it('flags a burrowed unit as cloaked and does not move it', () => {
    const game = reconstructFromSpec(
      createReplaySpec(
        [createBornEvent(10, 3, 'Roach', 1, 20, 20), createTypeChangeEvent(20, 3, 'RoachBurrowed')],
        [createSelectionEvent(30, 3), createCommandEvent(40, 20, 40)],
      ),
    )
    expect(game.getUnit(500, 3)).toMatchObject({ position: [20.5, 20.5], flags: COMPLETED | CLOAKED })
  })
})

describe('estimated positions', () => {
  it('routes only the selected units around a wall', () => {
    const { getUnit, getErrorCells } = reconstructFromSpec(
      createReplaySpec(marines, [createSelectionEvent(20, 3), createCommandEvent(30, 40, 35)]),
    )
    expect(getUnit(260, 3).position[1]).toBeGreaterThan(46)
    expect(getErrorCells(900, 3, 40, 35)).toBeLessThan(1)
    expect(getErrorCells(900, 4, 22.5, 20.5)).toBe(0)
  })

  it('applies control groups, selection removals and repeated commands', () => {
    const dropFirst = { ...createSelectionEvent(60), keep: undefined, drop: [0] }
    const events = [
      createSelectionEvent(20, 3, 4),
      createControlGroupEvent(30, 5, 0),
      createSelectionEvent(40, 1),
      createControlGroupEvent(50, 5, 2),
      createCommandEvent(55, 20, 30),
      dropFirst,
      ...createRepeatEvents(70, 10, 40),
    ]
    const { getErrorCells } = reconstructFromSpec(createReplaySpec(marines, events))
    expect(getErrorCells(900, 3, 20, 30)).toBeLessThan(1)
    expect(getErrorCells(900, 4, 10, 40)).toBeLessThan(1)
  })

  it.each([
    ['an enemy', [0, 1], [], false],
    ['an ally', [0, 0], [], true],
    ['a mind-controlled enemy', [0, 1], [createOwnerChangeEvent(15, 5, 1)], true],
  ])('resolves a right click on %s to an attack at weapon range or a follow', (_, teams, ownerEvents, isFollowing) => {
    const tracker = [...marines, createBornEvent(10, 5, 'Roach', 2, 20, 40), ...ownerEvents]
    const spec = createReplaySpec(tracker, [
      createSelectionEvent(20, 3),
      createCommandEvent(30, 20.5, 40.5, { target: createTag(5) }),
    ])
    const { getErrorCells } = reconstructFromSpec({ ...spec, players: teams.map((team) => ({ name: 'Player', team })) })
    expect(Math.round(getErrorCells(900, 3, 20.5, 40.5))).toBe(isFollowing ? 2 : 6)
  })

  it('passes through every position sample, even without commands', () => {
    const { getErrorCells } = reconstructFromSpec(
      createReplaySpec([...marines, { loop: 480, kind: 'positions', units: [{ index: 4, x: 10, y: 40 }] }]),
    )
    expect(getErrorCells(480, 4, 10.5, 40.5)).toBeLessThan(1)
  })

  it('moves new units to their rally point and new workers to the minerals', () => {
    const tracker = [
      createBornEvent(0, 3, 'Barracks', 1, 20, 20),
      createBornEvent(100, 4, 'Marine', 1, 20, 17),
      createBornEvent(100, 5, 'SCV', 1, 15, 12),
    ]
    const { getErrorCells, getUnit } = reconstructFromSpec(
      createReplaySpec(tracker, [createSelectionEvent(20, 3), createCommandEvent(30, 25, 40)]),
    )
    expect(getErrorCells(900, 4, 25, 40)).toBeLessThan(1)
    expect(getUnit(900, 5).position[0]).toBeLessThan(9)
  })

  it("hides a transport's passenger and lands a building at the commanded position", () => {
    const { getUnit } = reconstructFromSpec(ALL_EVENTS_REPLAY_SPEC)
    expect([700, 900].map((frame) => getUnit(frame, 7).flags & HIDDEN)).toEqual([HIDDEN, 0])
    expect(getUnit(900, 5).position).toEqual([20.5, 24.5])
  })
})

it.skipIf(!hasSharedData)(
  'predicts held-out samples of real games with a median error below 4 cells and below half that of linear interpolation',
  () => {
    const games = REPLAYS_WITH_MAPS.filter((_, index) => index % 4 === 0).map(({ file, pair }) =>
      computeHoldoutErrors(readSample(file), readSample(pair.map)),
    )
    const [estimatorError, baselineError] = ['estimator', 'baseline'].map((key) =>
      computeQuantile(
        games.flatMap((game) => game[key]),
        0.5,
      ),
    )
    expect(estimatorError).toBeLessThan(Math.min(4, baselineError / 2))
  },
)

it('keeps a building at its recorded position until it lifts off, whatever is observed later', () => {
  const { getUnit } = reconstructFromSpec(
    createReplaySpec([
      { loop: 480, kind: 'positions', units: [{ index: 1, x: 20, y: 20 }] },
      createTypeChangeEvent(950, 1, 'CommandCenterFlying'),
      { loop: 960, kind: 'positions', units: [{ index: 1, x: 25, y: 40 }] },
    ]),
  )
  expect([0, 480, 949].map((frame) => getUnit(frame, 1).position)).toEqual(Array(3).fill([12.5, 12.5]))
})

it.each([
  ['is cancelled', [createDiedEvent(600, 4, 46, 20)], false],
  ['is unfinished at the end', [], true],
])('hides a drone inside a building that %s', (_, laterEvents, isHiddenLater) => {
  const { getUnit } = reconstructFromSpec(
    createReplaySpec(
      [createBornEvent(0, 3, 'Drone', 1, 44, 16), createBegunEvent(300, 4, 'SpawningPool', 1, 46, 20), ...laterEvents],
      [createSelectionEvent(100, 3), createCommandEvent(200, 46.5, 20.5, { ability: 180, commandIndex: 3 })],
    ),
  )
  expect([250, 400, 700].map((frame) => (getUnit(frame, 3).flags & HIDDEN) !== 0)).toEqual([false, true, isHiddenLater])
})

it('tracks an Infested Terran from the frame at which its egg hatches', () => {
  const { getUnit } = reconstructFromSpec(
    createReplaySpec([
      createBornEvent(100, 3, 'InfestedTerransEgg', 2, 44, 16),
      createTypeChangeEvent(180, 3, 'InfestorTerran'),
    ]),
  )
  expect([150, 200].map((frame) => getUnit(frame, 3)?.name)).toEqual([undefined, 'INFESTORTERRAN'])
})
