import type { Frame } from '../grid/coordinates.ts'
import { findFrameGap, type UnitCoverage } from '../model/unit-coverage.ts'
import { createSnapshot, getHitPointsAndShields } from './snapshot.ts'
import type { StateFileGame } from './state-header.ts'
import type { UnitTracks } from './unit-tracks.ts'

/** A unit with no known tag is given this plus its index, which is above every tag that a game allocates. */
const FIRST_SYNTHETIC_TAG = 2 ** 31

/** Yields the lines of a state file, without line terminators: the header, then one line every `step` frames. */
export function* formatStateFileLines(
  tracks: UnitTracks,
  { rules, map, players, coverage = { untracked: [] } }: Omit<StateFileGame, 'frames'> & { coverage?: UnitCoverage },
  step: Frame,
): Iterable<string> {
  yield JSON.stringify({
    source: tracks.source,
    frames: tracks.frames,
    step,
    mapWidth: map.width,
    mapHeight: map.height,
    mapHash: map.hash,
    validUntil: coverage.validUntil,
    unknownSlots: coverage.untracked.length > 0 ? coverage.untracked.map(({ slot }) => slot) : undefined,
    players: players.filter(({ observer }) => !observer).map(({ slot, name, race }) => ({ slot, name, race })),
  })
  // Most units are unchanged from one line to the next, so each one's text is kept with the values that it shows.
  const cachedTexts = new Array<string>(tracks.count).fill('')
  const cachedStates = new Float64Array(tracks.count).fill(NaN)
  const cachedForms = new Int32Array(tracks.count)
  for (let frame = 0; frame <= tracks.frames; frame += step) {
    if (findFrameGap({ rules, coverage }, frame)) continue
    const snapshot = createSnapshot(tracks, frame)
    const { count, unit, owner, type, x, y, flags, health, shields } = snapshot
    const texts = new Array<string>(count)
    for (let row = 0; row < count; row++) {
      const index = unit[row]
      const state = ((x[row] * 2 ** 16 + y[row]) * 2 ** 8 + health[row]) * 2 ** 8 + shields[row]
      const form = type[row] * 2 ** 8 + flags[row]
      if (state !== cachedStates[index] || form !== cachedForms[index]) {
        const unitType = rules.units[type[row]]
        const points = getHitPointsAndShields(snapshot, row, unitType)
        const tag = tracks.tag[index] || FIRST_SYNTHETIC_TAG + index
        const typeId = unitType.botId ?? unitType.id
        cachedTexts[index] = JSON.stringify([tag, owner[row], typeId, x[row], y[row], points[0], points[1], flags[row]])
        cachedStates[index] = state
        cachedForms[index] = form
      }
      texts[row] = cachedTexts[index]
    }
    yield `{"frame":${frame},"units":[${texts.join()}]}`
  }
}
