// Converts a bot's state request to a `StateUpdate`. It validates everything first, so a bad request changes nothing.
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { getGameAdapter } from '../../analysis/games/registry.ts'
import { TILE_SIZE, type Pixel } from '../../analysis/grid/coordinates.ts'
import { createInputError, resolveParameter, type InputError } from '../../analysis/input-error.ts'
import type { LiveUnit, StateUpdate } from '../../analysis/live/live-state.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { MAX_LIVE_SLOT, MAX_STATE_UNITS, type BotRequest } from '../../analysis/model/requests/bot.ts'
import type { UnitType } from '../../analysis/model/rules.ts'
import type { Cast } from '../../analysis/model/spells.ts'
import { findUnitType, getCollisionBox, getTypesByBotId, hasTrait } from '../../analysis/model/unit-types.ts'
import { COMPLETED, FLYING } from '../../analysis/tracking/unit-tracks.ts'
import { convertGridRowOrder } from '../../exports/conventions/convert-coordinates.ts'
import { resolvePosition } from '../requests/resolve-input.ts'

type StateRequest = BotRequest<'setState'> | BotRequest<'updateState'>

const COLUMN_NAMES = ['tag', 'owner', 'typeId', 'x', 'y', 'hp', 'shields', 'flags']
const [TYPE_COLUMN, MIN_COLUMN_COUNT] = [2, 5]
const MAX_FLAGS = 15

const normalizeName = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '')
const isIndex = (value: number, max: number): boolean => Number.isInteger(value) && value >= 0 && value <= max

/** Returns the index of the first invalid value in `row`, or -1. */
function findInvalidColumn(row: readonly unknown[]): number {
  for (let column = 0; column < row.length; column++) {
    const value = row[column]
    if (Number.isFinite(value) || (column === TYPE_COLUMN && typeof value === 'string')) continue
    if (column < MIN_COLUMN_COUNT || (value !== null && value !== undefined)) return column
  }
  const values = row as readonly number[]
  if (!isIndex(values[0], Number.MAX_SAFE_INTEGER)) return 0
  return isIndex(values.at(7) ?? 0, MAX_FLAGS) ? -1 : 7
}

function createCellError(row: readonly unknown[], index: number, column: number): InputError {
  const value = String(JSON.stringify(row[column])).slice(0, 40)
  return createInputError('bot.invalidCell', { index, name: COLUMN_NAMES[column], value, maxSlot: MAX_LIVE_SLOT })
}

/** Adds to `ignored` each type id that the rules lack, such as BWAPI's `Unknown`. */
function resolveUnits(
  analysis: GameAnalysis,
  rows: readonly unknown[],
  frame: number,
  ignored: Set<string>,
): LiveUnit[] {
  if (rows.length > MAX_STATE_UNITS) throw createInputError('bot.tooManyUnits', { limit: MAX_STATE_UNITS })
  const { rules, coordinateSystem, info } = analysis
  const typesByBotId = getTypesByBotId(rules)
  const [maxX, maxY] = [info.map.width * TILE_SIZE, info.map.height * TILE_SIZE]
  const units: LiveUnit[] = []
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number[]
    if (!Array.isArray(row) || row.length < MIN_COLUMN_COUNT || row.length > COLUMN_NAMES.length)
      throw createInputError('bot.invalidRow', { index, columns: COLUMN_NAMES.join(', ') })
    const column = findInvalidColumn(row)
    if (column >= 0) throw createCellError(row, index, column)
    const typeId = row[TYPE_COLUMN] as number | string
    const type: UnitType | undefined =
      typeof typeId === 'string' ? findUnitType(rules, typeId) : typesByBotId.get(typeId)
    if (!type) ignored.add(`unit ${typeId}`)
    // Neutrals are part of the map.
    if (!type?.race) continue
    if (!isIndex(row[1], MAX_LIVE_SLOT)) throw createCellError(row, index, 1)
    const [x, y] = coordinateSystem.toPixel([row[3], row[4]])
    if (!(x >= 0 && y >= 0 && x <= maxX && y <= maxY))
      throw createInputError('bot.unitOffMap', { index, point: `${row[3]},${row[4]}` })
    const [hp, shields] = [Math.max(0, row.at(5) ?? type.hp), Math.max(0, row.at(6) ?? type.shields)]
    units.push({
      tag: row[0],
      owner: row[1],
      type: type.id,
      x: Math.min(x, maxX - 1),
      y: Math.min(y, maxY - 1),
      // The games report 0 hit points for a cloaked enemy that is not detected.
      health: hp > 0 ? Math.min(1, (hp + shields) / (type.hp + type.shields)) : 1,
      shields: shields < type.shields ? shields / type.shields : 1,
      flags: row.at(7) ?? COMPLETED | (hasTrait(type, 'flyer') ? FLYING : 0),
      frame,
      lastSeenFrame: null,
    })
  }
  return units
}

/** Returns the indexes of the neutrals centered at `point` or, if there are none, of the rock that covers it. */
function findNeutralsAt({ rules, terrain: { map } }: GameAnalysis, [x, y]: Pixel): number[] {
  const indexes = [...map.neutrals.keys()].filter((index) => {
    const { left, top, right, bottom } = getCollisionBox(
      rules.units[map.neutrals[index].type],
      map.neutrals[index].position,
    )
    return x >= left && x <= right + 1 && y >= top && y <= bottom + 1
  })
  const centeredIndexes = indexes.filter((index) =>
    map.neutrals[index].position.every((value, axis) => Math.abs(value - [x, y][axis]) <= 1),
  )
  const groups = (centeredIndexes.length > 0 ? centeredIndexes : indexes).map(
    (index) => map.neutrals[index].partOf ?? index,
  )
  return [...map.neutrals.keys()].filter((index) => groups.includes(map.neutrals[index].partOf ?? index))
}

type Upgrade = StateUpdate['upgrades'][number]

/** Caches the lookups, because a bot may send all its upgrades with every state. */
const getUpgradeCache = memoizeByObject<GameAnalysis, Map<string, Omit<Upgrade, 'slot'>>>(() => new Map())

function findUpgrade(analysis: GameAnalysis, name: string): Omit<Upgrade, 'slot'> | undefined {
  const cache = getUpgradeCache(analysis)
  if (cache.has(name)) return cache.get(name)
  const adapter = getGameAdapter(analysis.info)
  const research = analysis.rules.upgrades.find(
    (upgrade) =>
      normalizeName(upgrade.name) === normalizeName(name) || (!adapter.findBotUpgrade && `${upgrade.id}` === name),
  )
  const upgrade = adapter.findBotUpgrade?.(name) ?? (research && { upgrade: research.id, level: 1 })
  if (upgrade) cache.set(name, upgrade)
  return upgrade
}

const getSpells = memoizeByObject(({ info }: GameAnalysis) => getGameAdapter(info).listSpells(info))

function resolveCasts(analysis: GameAnalysis, { frame, spells }: StateRequest): Cast[] | undefined {
  return spells?.map(({ spell: name, owner, position, tags }) => {
    const spell = getSpells(analysis).find(({ id }) => normalizeName(id) === normalizeName(name))
    if (!spell) {
      const choices = [...new Set(getSpells(analysis).map(({ id }) => id))].join(', ')
      throw createInputError('bot.unknownSpell', { name, choices })
    }
    const needsPosition = spell.area !== null && !spell.onCarrierDeath
    if (needsPosition ? !position : tags.length === 0)
      throw createInputError('bot.spellWithoutTarget', { name, key: needsPosition ? 'position' : 'tags' })
    const endFrame = frame + spell.durationFrames
    return { spell, owner, frame, endFrame, position: position ? resolvePosition(analysis, position) : null, tags }
  })
}

function resolveCreep({ info: { map }, coordinateSystem }: GameAnalysis, digits: string): Uint8Array {
  const expected = map.width * map.height
  if (digits.length !== expected) throw createInputError('bot.wrongCreepSize', { expected, actual: digits.length })
  const creep = new Uint8Array(expected)
  for (let tile = 0; tile < expected; tile++) creep[tile] = digits.charCodeAt(tile) & 1
  return convertGridRowOrder(creep, map.width, coordinateSystem)
}

/** `ignored` names the unit types, upgrades and neutrals in `request` that the map or the rules do not have. */
export function resolveStateUpdate(
  analysis: GameAnalysis,
  request: StateRequest,
  player: number,
): { update: StateUpdate; ignored: string[] } {
  const { frame, destroyed, creep } = request
  const ignored = new Set<string>()
  const update: StateUpdate = {
    frame,
    destroyed,
    isComplete: !('hidden' in request),
    hidden: 'hidden' in request ? request.hidden : [],
    units: resolveParameter('units', () => resolveUnits(analysis, request.units, frame, ignored)),
    destroyedNeutrals: request.destroyedNeutrals.flatMap((point) => {
      const indexes = findNeutralsAt(
        analysis,
        resolveParameter('destroyedNeutrals', () => resolvePosition(analysis, point)),
      )
      if (indexes.length === 0) ignored.add(`neutral ${point.join()}`)
      return indexes
    }),
    upgrades: request.upgrades.flatMap(({ upgrade: name, level, owner = player }) => {
      const upgrade = findUpgrade(analysis, name)
      if (!upgrade) ignored.add(`upgrade ${name}`)
      return upgrade ? { slot: owner, upgrade: upgrade.upgrade, level: level ?? upgrade.level } : []
    }),
    casts: resolveParameter('spells', () => resolveCasts(analysis, request)),
    dangers: request.dangers?.map((danger) => ({
      ...danger,
      center: resolveParameter('dangers', () => resolvePosition(analysis, danger.center)),
      radius: analysis.coordinateSystem.toPixelLength(danger.radius),
    })),
    creep: creep === undefined ? undefined : resolveParameter('creep', () => resolveCreep(analysis, creep)),
  }
  return { update, ignored: [...ignored] }
}
