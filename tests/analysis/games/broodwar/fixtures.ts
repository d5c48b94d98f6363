export const GENERATIONS = ['1.16 or earlier', '1.18 to 1.20', '1.21 or later']

/** One command of each shape that `decodeCommand` returns. */
export const SAMPLE_COMMANDS = [
  { kind: 'select', tags: [3748, 3747] },
  { kind: 'selectAdd', tags: [2049] },
  { kind: 'selectRemove', tags: [] },
  { kind: 'hotkey', action: 'assign', group: 4 },
  { kind: 'rightClick', position: [2000, 31], target: 3700, targetType: null, queued: true },
  { kind: 'targetedOrder', position: [5, 900], target: 0, targetType: 106, queued: false, order: 14 },
  { kind: 'build', order: 30, tile: [10, 12], type: 109 },
  { kind: 'land', order: 71, tile: [20, 22], type: 111 },
  { kind: 'train', type: 7 },
  { kind: 'unitMorph', type: 37 },
  { kind: 'buildingMorph', type: 132 },
  { kind: 'tech', id: 5 },
  { kind: 'upgrade', id: 17 },
  { kind: 'cancelTrain', queueIndex: 254 },
  { kind: 'unload', tag: 3001 },
  { kind: 'liftOff', position: [300, 400] },
  { kind: 'siege', queued: true },
  { kind: 'stim' },
  { kind: 'alliance', slots: [0, 7] },
  { kind: 'vision', slots: [1, 6] },
  { kind: 'chat', sender: 1, text: '좋은 게임 gg' },
  { kind: 'leaveGame', dropped: true },
]

/** Assigns `commands` to slot 0, one per frame from frame 0. */
export const assignConsecutiveFrames = (commands) => commands.map((command, frame) => ({ ...command, frame, slot: 0 }))
