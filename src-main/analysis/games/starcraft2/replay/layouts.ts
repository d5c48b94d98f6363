// The layouts of the bit-packed parts of a replay, in the syntax of layout-compiler.ts. They are derived from
// Blizzard's s2protocol.

export const EVENT = {
  command: 27,
  selection: 28,
  controlGroup: 29,
  camera: 49,
  leave: 101,
  repeat: 103,
  newPoint: 104,
  newTarget: 105,
}

/** Precedes every event: the game loops since the previous event, the user id and the event id. */
export const EVENT_HEADER_LAYOUT = 'loopDelta:<2 6|14|22|32> user:5 kind:7'

/** An event of `replay.message.events`: chat, a ping, loading progress, a server ping or a reconnection. */
export const MESSAGE_EVENT_LAYOUT = 'loopDelta:<2 6|14|22|32> user:5 <4 3 chatRange:t11|3 64|32||2>'

/** The first build with tracker events. */
export const OLDEST_BUILD = 24944

/** Event layouts by event id. */
export type EventLayouts = Readonly<Record<number, string>>

const POINT_LAYOUT = 'x:20 y:20 32'
const ABILITY_LAYOUT = '?(ability:16 commandIndex:5 ?8)'
const REMOVAL_LAYOUT = '<2 |drop:m9|drop:[9 9]|keep:[9 9]>'
const createTargetLayout = (flagBits: number): string => `${flagBits} 8 target:32 16 ?4 ?4 ${POINT_LAYOUT}`
const createCommandLayout = (flagBits: number): string =>
  `flags:${flagBits} ${ABILITY_LAYOUT} <2 |${POINT_LAYOUT}|${createTargetLayout(16)}|32> 32 ?32 ?32`
const CAMERA_LAYOUT = '?(x:16 y:16) ?16 ?16 ?16'

/**
 * Maps each of `eventIds` to `layout`. Most events occur only in campaigns and arcade maps, so only their length
 * matters.
 */
const assignLayout = (layout: string, ...eventIds: number[]): EventLayouts =>
  Object.fromEntries(eventIds.map((id) => [id, layout]))

/** Each build's layout changes relative to the previous entry. */
const REVISIONS: readonly (readonly [build: number, changes: EventLayouts])[] = [
  [
    OLDEST_BUILD,
    {
      ...assignLayout('', 5, 22, 23, 44, 50, 52, 54, 63, 68, 69, 73, 74, 77, 78, 80, 81, 86, 87, 96, EVENT.leave),
      ...assignLayout('8', 35, 92),
      ...assignLayout('16', 60, 66, 95),
      ...assignLayout('32', 39, 46, 48, 51, 53, 64, 65, 71, 72, 75, 79, 83, 84, 85, 89, 90, 91, 93, 94, 98),
      ...assignLayout('32 32', 38, 41, 45, 47, 82),
      ...assignLayout('32 t7', 97, 100),
      ...assignLayout('t7', 9, 67),
      7: '6 32',
      10: 't6',
      11: 't6 32 t7',
      12: '32 t6 t12',
      13: '[5 8] t7',
      14: '35',
      21: 't11 2 t8 t10',
      26: '96 t10 t10',
      [EVENT.command]: `flags:20 ${ABILITY_LAYOUT} <2 |${POINT_LAYOUT}|${createTargetLayout(8)}|32> ?32`,
      [EVENT.selection]: `group:4 9 ${REMOVAL_LAYOUT} [9 41] add:[9 32]`,
      [EVENT.controlGroup]: `group:4 action:2 ${REMOVAL_LAYOUT}`,
      30: '127',
      31: '4 [3 32]',
      32: 'chatRange:t10',
      33: '192',
      34: '3',
      36: '97',
      37: 't10 t10',
      40: '40',
      43: '[5 6 t8 ?t7 ?t8] 1',
      [EVENT.camera]: CAMERA_LAYOUT,
      55: '64 <3 |1|32|32|t11|32>',
      56: '[7 32] [7 32]',
      57: '1',
      58: '127',
      59: '94',
      62: '29',
      70: '[3 32]',
      88: '19',
      99: '32 t7 t7',
      102: '2 t8 ?t7 ?t8',
    },
  ],
  [26490, { 7: '7 32', 58: '135', 59: '102' }],
  [27950, { 43: '[5 6 t8 ?t7 ?t8 ?b40] 1', [EVENT.camera]: `${CAMERA_LAYOUT} ?8`, 102: '2 t8 ?t7 ?t8 ?b40' }],
  [
    34784,
    {
      7: '107 t9',
      25: '32',
      [EVENT.command]: createCommandLayout(23),
      36: '129',
      [EVENT.camera]: `${CAMERA_LAYOUT} ?8 1`,
      61: '33',
      [EVENT.leave]: '4',
      102: '2 t8 ?t7 ?t8 ?b40 1 ?4',
      [EVENT.repeat]: 'state:2 ?32',
      [EVENT.newPoint]: POINT_LAYOUT,
      [EVENT.newTarget]: createTargetLayout(16),
      106: '80',
      107: '48',
      108: '16',
      109: '24 t8 t8',
      110: '32',
      111: '',
      112: '1',
    },
  ],
  [36442, { [EVENT.controlGroup]: `group:4 action:3 ${REMOVAL_LAYOUT}` }],
  [38215, { 7: '106 t9', [EVENT.command]: createCommandLayout(25), 76: '32 ?(21 ?8)', 92: '24' }],
  [38749, { 36: '112 ?4 ?4 105' }],
  [38996, { 36: '112 ?4 ?4 106' }],
  [41743, { 88: '32' }],
  [64469, { [EVENT.command]: createCommandLayout(26) }],
  [65895, assignLayout('32', 116, 117, 118, 119)],
  [80669, { [EVENT.command]: createCommandLayout(27) }],
]

/**
 * Returns the layouts to try for `build`, most likely first. An unlisted build uses the nearest older one. Patches have
 * most often widened a command's flags, so the other candidates add one and two flag bits.
 */
export function getCandidateLayouts(build: number): EventLayouts[] {
  const buildLayouts: EventLayouts = Object.assign(
    {},
    ...REVISIONS.filter(([firstBuild]) => firstBuild <= build).map(([, changes]) => changes),
  )
  return [0, 1, 2].map((extraFlagBits) => ({
    ...buildLayouts,
    [EVENT.command]: buildLayouts[EVENT.command].replace(/\d+/, (bits) => `${Number(bits) + extraFlagBits}`),
  }))
}

/** Returns the layout of `replay.initData` up to the map size: the users, then the game options. */
export function getLobbyLayout(build: number): string {
  const logoLayout = build >= 27950 ? '?b40' : ''
  const profileLayout = build >= 34784 ? '34 t9 t9 t9 t7' : '2'
  const ratingLayout = build >= 54518 ? '?32' : ''
  const optionFlagBits = build >= 59587 ? 12 : build >= 38215 ? 11 : build >= 34784 ? 12 : 8
  return `[5 t8 ?t8 ${logoLayout} ?8 ?32 32 ?8 ?8 4 ${profileLayout} ${ratingLayout}] 32 t10 ${optionFlagBits} 70 47 width:8 height:8`
}
