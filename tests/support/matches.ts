import { listGames } from '../../scripts/estimator/splits.ts'
import { estimateGame } from '../../src-main/analysis/games/broodwar/estimate/estimate-game.ts'
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { memoizeByObject } from '../../src-main/analysis/memoize-by-object.ts'
import type { Match } from '../../src-main/analysis/model/match.ts'
import { hasTrait, findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { packTracks } from '../../src-main/analysis/tracking/pack-tracks.ts'
import { readStateFile } from '../../src-main/analysis/tracking/read-state-file.ts'
import { COMPLETED, FLYING } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { createBlankMap } from './maps.ts'
import { listSharedFiles, readSharedFile } from './shared-data.ts'

export const getUnitType = (name) => findUnitType(BROOD_WAR, name)

/** Converts game seconds to the nearest frame number. */
export const secondsToFrames = (seconds) => Math.round(seconds * BROOD_WAR.framesPerSecond)

/**
 * Creates the track of a completed unit that is stationary at `position` for the whole game by default. Options:
 * `birthFrame` and `death` are frames, `flags` and `health` set its state, and `keyframes` lists later states as `{
 * frame, position?, type?, flags?, health? }`. A keyframe inherits omitted fields from the previous one, and positions
 * are interpolated linearly.
 */
export function createUnit(
  owner,
  type,
  position,
  { birthFrame = 0, death = undefined, keyframes = [], ...state } = {},
) {
  let current = { type, position, flags: COMPLETED | (hasTrait(getUnitType(type), 'flyer') ? FLYING : 0), ...state }
  const keys = [{ frame: birthFrame }, ...keyframes].map((change) => {
    current = { ...current, ...change }
    const { position, type, ...rest } = current
    return { ...rest, x: position[0], y: position[1], type: getUnitType(type).id }
  })
  return { owner, death, keys }
}

/** Creates an entry for a match's `upgrades`, from the upgrade's `name` in the game rules. */
export function createUpgrade(slot, name, frame = 0, level = 1) {
  const definition = BROOD_WAR.upgrades.find((research) => research.name === name)
  if (!definition) throw new Error(`"${name}" is not an upgrade`)
  return { slot, upgrade: definition.id, level, frame }
}

const PLAYER_NAMES = ['Ann', 'Bob', 'Cat', 'Dan', 'Eve', 'Fay', 'Gus', 'Hal']
const getTerrain = memoizeByObject((map) => analyzeTerrain(map, BROOD_WAR))
const OPEN_MAP = createBlankMap(64, 64)

/**
 * Creates a match from `createUnit` tracks, by default on a blank map of 64 × 64 tiles. Each item of `players`
 * overrides fields of the player in that slot; the defaults are Ann and Bob, both Terran, on opposing teams, at the
 * map's start locations in order.
 */
export function createMatch(
  units,
  {
    map = OPEN_MAP,
    players = [{}, {}],
    frames = secondsToFrames(600),
    coverage = { untracked: [] },
    casts = [],
    ...trackOptions
  } = {},
): Match {
  return {
    rules: BROOD_WAR,
    terrain: getTerrain(map),
    players: players.map((overrides, slot) => ({
      slot,
      name: PLAYER_NAMES[slot],
      race: 'Terran',
      team: slot,
      observer: false,
      computer: false,
      color: '#f40404',
      apm: 0,
      start: map.starts[slot]?.position ?? null,
      ...overrides,
    })),
    tracks: packTracks(units, { source: 'exact', frames, ...trackOptions }),
    casts,
    coverage,
  }
}

/** Whether the estimator was fitted on no game of the players of game `id`. `id` may be a file name. */
export const isHeldOut = (id) => listGames('test').some((game) => id.startsWith(game.id))

/** Returns the ids of the real games that have ground-truth states in `directory`. */
export const listGroundTruthGameIds = (directory = 'truth-1v1') =>
  listSharedFiles(`broodwar/${directory}`).map((file) => file.split('.')[0])

/** Loads a real game with its unit tracks estimated from the commands, as the app does. */
export function loadEstimatedMatch(id): Match {
  const directory = listSharedFiles('broodwar/replays').includes(`${id}.rep`) ? 'replays' : 'older-1v1/replays'
  const { info, map, replay } = readBroodWar(readSharedFile(`broodwar/${directory}/${id}.rep`))
  const terrain = analyzeTerrain(map, BROOD_WAR)
  const { tracks, ...coverage } = estimateGame(replay, info.players, terrain)
  return { rules: BROOD_WAR, terrain, players: info.players, tracks, casts: coverage.casts, coverage }
}

/**
 * Loads a real game with the engine's ground-truth unit tracks. State files contain no upgrades; `estimatedMatch`
 * supplies them if given.
 */
export function loadGroundTruthMatch(id, estimatedMatch?: Match): Match {
  const { info, map } = readBroodWar(readSharedFile(`broodwar/replays/${id}.rep`))
  const directory = listGroundTruthGameIds().includes(id) ? 'truth-1v1' : 'truth-other'
  const text = readSharedFile(`broodwar/${directory}/${id}.truth.jsonl.gz`).toString()
  const game = { rules: BROOD_WAR, map, players: info.players, frames: info.frames }
  const { tracks, ...coverage } = readStateFile(text, game, estimatedMatch?.tracks)
  return {
    rules: BROOD_WAR,
    terrain: estimatedMatch?.terrain ?? analyzeTerrain(map, BROOD_WAR),
    players: info.players,
    tracks,
    casts: estimatedMatch?.casts,
    coverage,
  }
}
