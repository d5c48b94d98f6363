import type { GameRules, UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { getDistance, TILE_SIZE, type Frame } from '../grid/coordinates.ts'
import { createInputError } from '../input-error.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import { createMessage } from '../model/message.ts'
import type { FrameRange } from '../model/unit-coverage.ts'
import type { GameReconstruction } from './game-reconstruction.ts'
import { computeBuildOrder } from './build-order.ts'
import { addLikelyKillers } from './likely-killers.ts'
import { packTracks, type TrackKey } from './pack-tracks.ts'
import { parseStateHeader, type StateFileGame } from './state-header.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN, type UnitTracks } from './unit-tracks.ts'

const MAX_UNITS_PER_FRAME = 20_000
const MAX_LINE_LENGTH = 4_000_000
const MAX_KEYS = 8_000_000
/** Units are unknown between two lines that are further apart than both this and the header's `step`. */
const MAX_INTERPOLATED_SECONDS = 10
/** A unit that moves faster than this was transported or recalled, so it jumps instead of being interpolated. */
const MAX_SPEED_PIXELS_PER_FRAME = 20

type Row = [tag: number, owner: number, type: number, x: number, y: number, hp: number, shields: number, flags: number]

interface OpenTrack {
  readonly tag: number
  readonly owner: number
  readonly keys: TrackKey[]
  death?: Frame
  lastSeenFrame: Frame
}

function* parseJsonLines(text: string): Generator<[lineNumber: number, value: unknown]> {
  let lineNumber = 0
  for (const [, rawLine, lineTerminator] of text.matchAll(/([^\r\n]*)(\r?\n|\r|$)/g)) {
    lineNumber++
    if (rawLine.length > MAX_LINE_LENGTH)
      throw createInputError('stateFile.lineTooLong', { lineNumber, limit: MAX_LINE_LENGTH })
    const content = rawLine.trim()
    if (!content) continue
    let value: unknown
    try {
      value = JSON.parse(content)
    } catch {
      throw createInputError(!lineTerminator && lineNumber > 1 ? 'stateFile.truncatedLine' : 'stateFile.invalidJson', {
        lineNumber,
      })
    }
    yield [lineNumber, value]
  }
}

/** Maps the type ids that bots use to the ids of `rules.units`. */
const getTypeIdsByBotId = memoizeByObject(
  (rules: GameRules) => new Map(rules.units.map(({ id, botId = id }) => [botId, id])),
)

function parseFrameLine(value: unknown, lineNumber: number, previousFrame: Frame, game: StateFileGame): [Frame, Row[]] {
  const { frame, units } = (value ?? {}) as { frame?: unknown; units?: unknown }
  if (typeof frame !== 'number' || frame !== (frame | 0) || frame < 0 || !Array.isArray(units))
    throw createInputError('stateFile.invalidFrame', { lineNumber })
  if (frame <= previousFrame) throw createInputError('stateFile.frameOutOfOrder', { lineNumber, frame, previousFrame })
  if (units.length > MAX_UNITS_PER_FRAME)
    throw createInputError('stateFile.tooManyUnits', { lineNumber, limit: MAX_UNITS_PER_FRAME })
  for (const row of units) {
    if (!Array.isArray(row) || row.length < 8 || !row.slice(0, 8).every(Number.isFinite))
      throw createInputError('stateFile.invalidUnit', { lineNumber })
    const [, , type, x, y] = row as Row
    row[2] = getTypeIdsByBotId(game.rules).get(type)
    if (row[2] === undefined) throw createInputError('stateFile.unknownUnitType', { lineNumber, type })
    if (x < 0 || y < 0 || x > game.map.width * TILE_SIZE || y > game.map.height * TILE_SIZE)
      throw createInputError('stateFile.unitOutsideMap', { lineNumber, x, y })
  }
  return [frame, units as Row[]]
}

/** Whether a unit of type `from` can become type `to`. If not, its tag has been reused by a new unit. */
function canBecome(from: UnitType, to: UnitType): boolean {
  if (from === to) return true
  if (from.race !== to.race) return false
  const isModeChange = from.builtBy === to.builtBy && from.minerals === to.minerals && from.hp === to.hp
  return (
    isModeChange || hasTrait(from, 'egg') || hasTrait(to, 'egg') || to.builtBy === from.id || from.builtBy === to.id
  )
}

function createTrackKey([, , type, x, y, hp, shields, flags]: Row, frame: Frame, rules: GameRules): TrackKey {
  const maxHealth = rules.units[type].hp + rules.units[type].shields
  const health = maxHealth ? Math.max(0, Math.min(1, (hp + shields) / maxHealth)) : 1
  const shieldFraction = Math.max(0, Math.min(1, shields / (rules.units[type].shields || 1)))
  return { frame, x, y, type, flags: flags & (COMPLETED | FLYING | HIDDEN | CLOAKED), health, shields: shieldFraction }
}

/** Appends `key` only if the unit's state changed, and returns the number of keys added. */
function appendKey({ keys, lastSeenFrame }: OpenTrack, key: TrackKey): number {
  const previousCount = keys.length
  const lastKey = keys[previousCount - 1]
  const movedDistance = Math.hypot(key.x - lastKey.x, key.y - lastKey.y)
  const stationaryUntilFrame =
    movedDistance > MAX_SPEED_PIXELS_PER_FRAME * (key.frame - lastSeenFrame) ? key.frame - 1 : lastSeenFrame
  if (movedDistance && stationaryUntilFrame > lastKey.frame) keys.push({ ...lastKey, frame: stationaryUntilFrame })
  const hasHealthChanged = key.health !== lastKey.health || key.shields !== lastKey.shields
  if (movedDistance || key.type !== lastKey.type || key.flags !== lastKey.flags || hasHealthChanged) keys.push(key)
  return keys.length - previousCount
}

/**
 * Returns the indexes of the `tracks` that end without a death: those that outlast `lastValidFrame`, and those of a
 * player who leaves. A state file shows a departure only as all of a player's units disappearing in one line.
 */
function findNonDeathEnds(tracks: readonly OpenTrack[], lastValidFrame: Frame): number[] {
  return [...Map.groupBy(tracks.keys(), (unit) => tracks[unit].owner).values()].flatMap((units) => {
    const lastEndFrame = units.reduce((frame, unit) => Math.max(frame, tracks[unit].death ?? Infinity), 0)
    const lastUnits = units.filter((unit) => tracks[unit].death === lastEndFrame)
    return lastUnits.length > 1 || lastEndFrame > lastValidFrame ? lastUnits : []
  })
}

function validateStartLocations(rows: readonly Row[], { rules, players }: StateFileGame): void {
  for (const { slot, start } of players) {
    const townHalls = rows.filter(([, owner, type]) => owner === slot && hasTrait(rules.units[type], 'townHall'))
    if (start && townHalls.length === 1 && getDistance([townHalls[0][3], townHalls[0][4]], start) > 2 * TILE_SIZE)
      throw createInputError('stateFile.startMismatch', { slot })
  }
}

/**
 * Parses a state file written by a bot or an engine, and throws `InputError` if it is invalid or does not match `game`.
 * The format has no upgrades or map neutrals, so those come from `supplement`, such as the estimate of the same game.
 */
export function readStateFile(
  text: string,
  game: StateFileGame,
  supplement?: Pick<UnitTracks, 'upgrades' | 'neutralRemovalFrames'>,
): GameReconstruction {
  const { rules } = game
  const lines = parseJsonLines(text)
  const firstLine = lines.next()
  if (firstLine.done) throw createInputError('stateFile.empty')
  const header = parseStateHeader(firstLine.value[1], game)
  const slots = new Set(header.players.map(({ slot }) => slot))

  const allTracks: OpenTrack[] = []
  const openTracks = new Map<number, OpenTrack>()
  let previousFrame = -1
  let keyCount = 0
  const lineFrames: Frame[] = []
  const skippedRanges: FrameRange[] = []
  const maxLineIntervalFrames = Math.max(header.step, MAX_INTERPOLATED_SECONDS * rules.framesPerSecond)
  for (const [lineNumber, value] of lines) {
    const [frame, rows] = parseFrameLine(value, lineNumber, previousFrame, game)
    if (frame > (header.validUntil ?? Infinity)) break
    if (frame - previousFrame > (previousFrame < 0 ? 1 : maxLineIntervalFrames))
      skippedRanges.push([previousFrame + 1, frame - 1])
    if (frame === 0) validateStartLocations(rows, game)
    for (const row of rows) {
      const [tag, owner] = row
      if (!slots.has(owner)) continue
      const key = createTrackKey(row, frame, rules)
      const openTrack = openTracks.get(tag)
      if (openTrack?.lastSeenFrame === frame) throw createInputError('stateFile.duplicateTag', { lineNumber, tag })
      if (
        openTrack?.owner === owner &&
        canBecome(rules.units[openTrack.keys[openTrack.keys.length - 1].type], rules.units[key.type])
      ) {
        keyCount += appendKey(openTrack, key)
        openTrack.lastSeenFrame = frame
      } else {
        if (openTrack) openTrack.death = frame
        const track = { tag, owner, keys: [key], lastSeenFrame: frame }
        openTracks.set(tag, track)
        allTracks.push(track)
        keyCount++
      }
    }
    if (keyCount > MAX_KEYS) throw createInputError('stateFile.tooManyStates', { limit: MAX_KEYS, lineNumber })
    for (const track of openTracks.values()) {
      if (track.lastSeenFrame === frame) continue
      track.death = frame
      openTracks.delete(track.tag)
    }
    lineFrames.push(frame)
    previousFrame = frame
  }
  if (previousFrame < 0) throw createInputError('stateFile.noFrames')

  const frames = game.frames || header.frames
  const lastValidFrame = Math.min(header.validUntil ?? Infinity, previousFrame + header.step)
  const isTruncated = lastValidFrame < Math.min(frames, header.frames)
  if (isTruncated) for (const track of openTracks.values()) track.death = lastValidFrame + 1
  const source = header.source === 'estimated' ? 'estimated' : 'exact'
  const packedTracks = packTracks(allTracks, {
    source,
    frames,
    lineFrames: Int32Array.from(lineFrames),
    nonDeathEndUnits: findNonDeathEnds(allTracks, lastValidFrame),
    upgrades: supplement?.upgrades ?? [],
    neutralRemovalFrames: supplement?.neutralRemovalFrames ?? [],
  })
  const tracks = addLikelyKillers(packedTracks, rules, game.players)
  // A bot may list its opponent in the header and write only its own units.
  const untracked = game.players
    .filter(({ slot, observer }) => !observer && !tracks.owner.includes(slot))
    .map(({ slot, name }) => ({ slot, reason: createMessage('untracked.notInStateFile', { player: name }) }))
  return {
    tracks,
    buildOrder: computeBuildOrder(tracks, rules),
    untracked,
    skippedRanges,
    ...(isTruncated && { validUntil: lastValidFrame }),
  }
}
