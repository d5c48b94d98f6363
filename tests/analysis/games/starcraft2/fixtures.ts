import { createHash } from 'node:crypto'
import { writeMap } from '../../../../scripts/starcraft2-writer/write-map.ts'
import { EVENT } from '../../../../src-main/analysis/games/starcraft2/replay/layouts.ts'

export const createTag = (index) => index * 2 ** 18 + 1

export const createBornEvent = (loop, index, name, player, x, y, overrides = {}) => ({
  loop,
  kind: 'born',
  tag: createTag(index),
  name,
  player,
  x,
  y,
  ...overrides,
})
export const createBegunEvent = (...args) => ({ ...createBornEvent(...args), kind: 'begun' })
export const createDoneEvent = (loop, index) => ({ loop, kind: 'done', tag: createTag(index) })
export const createTypeChangeEvent = (loop, index, name) => ({ loop, kind: 'type', tag: createTag(index), name })
export const createDiedEvent = (loop, index, x, y) => ({ loop, kind: 'died', tag: createTag(index), x, y })

const toEventPosition = (x, y) => ({ x: x * 4096, y: y * 4096 })
export const createSelectionEvent = (loop, ...indexes) => ({
  loop,
  user: 0,
  kind: EVENT.selection,
  group: 10,
  keep: [],
  add: indexes.map(createTag),
})
export const createControlGroupEvent = (loop, group, action) => ({
  loop,
  user: 0,
  kind: EVENT.controlGroup,
  group,
  action,
})
export const createCommandEvent = (loop, x, y, overrides = {}) => ({
  loop,
  user: 0,
  kind: EVENT.command,
  flags: 0x108,
  ...toEventPosition(x, y),
  ...overrides,
})
export const createRepeatEvents = (loop, x, y) => [
  { loop, user: 0, kind: EVENT.newPoint, ...toEventPosition(x, y) },
  { loop, user: 0, kind: EVENT.repeat, state: 1 },
]

const resources = [0, 1, 2, 3, 4, 5].flatMap((step) => [
  { type: 'MineralField', x: 5, y: 9.5 + step },
  { type: 'LabMineralField750', x: 59, y: 9.5 + step },
])

/**
 * A map with two start locations side by side, separated by a wall that is open at the top, and rocks in one corner.
 */
export const MAP_SPEC = {
  isPaintedUnwalkable: (x, y) => x >= 30 && x < 34 && y < 50,
  units: [...resources, { type: 'DestructibleRockEx16x6', x: 10, y: 54 }],
  points: [12.5, 51.5].map((x) => ({ type: 'StartLoc', x, y: 12.5 })),
}
export const MAP_FILE = writeMap(MAP_SPEC)
const ROCKS_UNIT_INDEX = 112

/** Creates a replay spec on `MAP_SPEC` with additional `tracker` events and the first player's game `events`. */
export const createReplaySpec = (tracker = [], events = []) => ({
  mapHash: createHash('sha256').update(MAP_FILE).digest('hex'),
  tracker: [
    ...MAP_SPEC.units.map(({ type, x, y }, index) =>
      createBornEvent(0, 100 + index, type, 0, Math.floor(x), Math.floor(y)),
    ),
    createBornEvent(0, 1, 'CommandCenter', 1, 12, 12),
    createBornEvent(0, 2, 'Hatchery', 2, 51, 12),
    ...tracker,
  ],
  events,
})

/** A replay spec that exercises the event kinds used for tracking. */
export const ALL_EVENTS_REPLAY_SPEC = createReplaySpec(
  [
    createBornEvent(0, 3, 'SCV', 1, 10, 10),
    createBornEvent(0, 4, 'Drone', 2, 54, 12),
    createBegunEvent(200, 5, 'Barracks', 1, 18, 20),
    createBegunEvent(300, 6, 'SpawningPool', 2, 46, 20),
    createDoneEvent(400, 5),
    createBornEvent(500, 7, 'Marine', 1, 18, 17, { creator: createTag(5) }),
    createBornEvent(500, 8, 'Medivac', 1, 20, 17),
    createDoneEvent(600, 6),
    createDiedEvent(600, 4, 46, 20),
    createTypeChangeEvent(700, 5, 'BarracksFlying'),
    createTypeChangeEvent(900, 5, 'Barracks'),
    { loop: 960, kind: 'positions', units: [{ index: 7, x: 24, y: 40 }] },
    { loop: 1000, kind: 'upgrade', player: 1, name: 'Stimpack' },
    { loop: 1100, kind: 'owner', tag: createTag(3), player: 2 },
    createDiedEvent(1200, ROCKS_UNIT_INDEX, 10, 54),
    createDiedEvent(1800, 7, 40, 40),
  ],
  [
    createSelectionEvent(10, 3),
    createCommandEvent(20, 18.5, 20.5, { ability: 131, commandIndex: 3 }),
    createSelectionEvent(510, 7),
    createControlGroupEvent(520, 1, 0),
    createCommandEvent(530, 20, 17, { target: createTag(8) }),
    createSelectionEvent(710, 5),
    createCommandEvent(720, 20.5, 24.5, { ability: 150, commandIndex: 0 }),
    createControlGroupEvent(800, 1, 2),
    createCommandEvent(810, 40, 30, { ability: 46, commandIndex: 0 }),
    ...createRepeatEvents(820, 40, 40),
  ],
)
