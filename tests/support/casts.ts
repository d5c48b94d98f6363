import { STARCRAFT_2, findTypeByName } from '../../src-main/analysis/games/starcraft2/rules.ts'
import { listAbilities } from '../../src-main/analysis/games/starcraft2/tracking/abilities.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { packTracks } from '../../src-main/analysis/tracking/pack-tracks.ts'
import { COMPLETED, FLYING } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { createMatch } from './matches.ts'

/** Creates a cast of `ability` that starts at frame 0. */
export const createCast = ({ spell }, owner, position, tags = []) => ({
  spell,
  owner,
  frame: 0,
  endFrame: spell.durationFrames,
  position,
  tags,
})

export const findStarCraft2Ability = (id, build = 80949) =>
  listAbilities(build).find(({ ability }) => ability.spell.id === id)?.ability

/** Creates a StarCraft II match from stationary `[owner, typeName, position]` units. A unit's tag is its index plus 1. */
export function createStarCraft2Match(units, { neutrals = [], source = 'estimated', ...options } = {}) {
  const match = createMatch([], options)
  const tracks = units.map(([owner, name, [x, y]], index) => {
    const type = findTypeByName(name)
    const flags = COMPLETED | (hasTrait(type, 'flyer') ? FLYING : 0)
    return { tag: index + 1, owner, keys: [{ frame: 0, x, y, type: type.id, flags }] }
  })
  return {
    ...match,
    rules: STARCRAFT_2,
    terrain: { ...match.terrain, map: { ...match.terrain.map, neutrals } },
    tracks: packTracks(tracks, { source, frames: match.tracks.frames }),
  }
}
