import type { Drill } from '../model/notes/drill-schemas.ts'
import type { Viewpoint } from '../model/threat-query.ts'

export const DRILL_MEMORY_HALF_LIFE_SECONDS = 60

/** Returns what the drill's player knew at its frame. The window shows this view, and the answer is scored in it. */
export const createDrillViewpoint = ({ frame, player }: Pick<Drill, 'frame' | 'player'>): Viewpoint => ({
  frame,
  player,
  view: 'known',
  memoryHalfLife: DRILL_MEMORY_HALF_LIFE_SECONDS,
})
