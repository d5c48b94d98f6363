import { Buffer } from 'node:buffer'
import { encodeSection } from '../../src-main/analysis/games/broodwar/replay/encode-section.ts'
import { LONG_NAME_BYTES } from '../../src-main/analysis/games/broodwar/replay/header.ts'
import { CLASSIC_UNIT_LIMIT, UNIT_LIMIT_OFFSET } from '../../src-main/analysis/games/broodwar/replay/replay.ts'
import { SECTION_BYTES, type FormatGeneration } from '../../src-main/analysis/games/broodwar/replay/sections.ts'
import { encodeUint32, encodeFixedString } from './encode-fields.ts'
import { writeChk, type MapSpec } from './write-chk.ts'
import { writeCommands, type TimedCommand } from './write-commands.ts'
import { writeHeader, type HeaderSpec, type PlayerSpec } from './write-header.ts'

/**
 * All fields are optional: `writeReplay()` writes one minute of Terran against Zerg on open ground, with no commands.
 *
 * @example
 * writeReplay({
 * players: [{ name: 'Ann', race: 'Protoss' }, { name: 'Bo' }],
 * commands: [{ frame: 10, slot: 0, kind: 'select', tags: [3748] }, { frame: 12, slot: 0, kind: 'train', type: 64 }],
 * })
 */
export interface ReplaySpec extends Partial<Pick<HeaderSpec, 'title' | 'gameType' | 'playedAt' | 'frames'>> {
  /** Defaults to `1.21 or later`. */
  readonly generation?: FormatGeneration
  /** Defaults to 1,700. Stored only in generation `1.21 or later`. */
  readonly unitLimit?: number
  /** RGB colors (0 to 255) indexed by slot, as chosen in the lobby of generation `1.21 or later`. */
  readonly customColors?: readonly (readonly [number, number, number])[]
  /** A `MapSpec`, or CHK bytes. */
  readonly map?: MapSpec | Uint8Array
  /** `slot`, `id` and `color` default to the index in this array. By default each player is on a separate team. */
  readonly players?: readonly Partial<PlayerSpec>[]
  /** Commands in any frame order, or the raw bytes of the command section. */
  readonly commands?: readonly TimedCommand[] | Uint8Array
}

const ONE_MINUTE_FRAMES = 1429
const SPECTATOR_ID = 128

function encodeTaggedSection(name: 'LMTS' | 'CCLR', data: Uint8Array): Buffer {
  const body = encodeSection(Buffer.concat([data], SECTION_BYTES[name]), '1.21 or later')
  return Buffer.concat([Buffer.from(name), encodeUint32(body.length), body])
}

function encodeExtensionSections({ unitLimit = CLASSIC_UNIT_LIMIT, customColors }: ReplaySpec): Buffer[] {
  const limits = encodeTaggedSection('LMTS', Buffer.concat([Buffer.alloc(UNIT_LIMIT_OFFSET), encodeUint32(unitLimit)]))
  if (!customColors) return [limits]
  const floats = Float32Array.from(
    customColors.flatMap((color) => [...color, 255]),
    (channel) => channel / 255,
  )
  return [limits, encodeTaggedSection('CCLR', Buffer.from(floats.buffer))]
}

export function writeReplay(spec: ReplaySpec = {}): Buffer {
  const { generation = '1.21 or later', map = {}, commands = [] } = spec
  const isLatestGeneration = generation === '1.21 or later'
  const encodeSizedSection = (data: Uint8Array): Buffer[] => [
    encodeSection(encodeUint32(data.length), generation),
    encodeSection(data, generation),
  ]
  const players = (spec.players ?? [{}, {}]).map((player, index): PlayerSpec => ({
    slot: index,
    id: index,
    name: `Player ${index + 1}`,
    race: index % 2 ? 'Zerg' : 'Terran',
    team: index + 1,
    computer: false,
    color: index,
    ...player,
  }))
  const getPlayerId = (slot: number): number => players.find((player) => player.slot === slot)?.id ?? SPECTATOR_ID
  const commandList = commands instanceof Uint8Array ? [] : commands
  const { name = 'Test Map', width = 64, height = 64 } = map instanceof Uint8Array ? {} : map
  const header = writeHeader({
    title: spec.title ?? 'Test game',
    gameType: spec.gameType ?? 'Top vs Bottom',
    playedAt: spec.playedAt ?? Date.UTC(2025, 0, 1),
    frames:
      spec.frames ?? commandList.reduce((frameCount, { frame }) => Math.max(frameCount, frame + 1), ONE_MINUTE_FRAMES),
    players,
    mapName: name,
    mapSize: [width, height],
  })
  const longNames = Buffer.alloc(SECTION_BYTES.longNames)
  for (const { slot, name } of players) longNames.set(encodeFixedString(name, LONG_NAME_BYTES), slot * LONG_NAME_BYTES)

  const signature = encodeSection(Buffer.from(isLatestGeneration ? 'seRS' : 'reRS'), generation)
  const body = Buffer.concat([
    encodeSection(header, generation),
    ...encodeSizedSection(
      commands instanceof Uint8Array ? commands : writeCommands(commands, getPlayerId, isLatestGeneration),
    ),
    ...encodeSizedSection(map instanceof Uint8Array ? map : writeChk(map)),
    ...(generation === '1.16 or earlier' ? [] : [encodeSection(longNames, generation)]),
  ])
  if (!isLatestGeneration) return Buffer.concat([signature, body])
  return Buffer.concat([
    signature,
    encodeUint32(signature.length + 4 + body.length),
    body,
    ...encodeExtensionSections(spec),
  ])
}
