import { readUint32 } from '../../../archive/bytes.ts'
import { readScenario, type Scenario } from '../map/chk.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import { createEmptyCommands, readCommands, type Commands } from './commands.ts'
import { readHeader, type Header } from './header.ts'
import { readSections, type FormatGeneration } from './sections.ts'

/**
 * The recorded contents of a replay. Teams, observers and the winner are inferred from it and stored in `ReplayInfo`.
 */
export interface Replay {
  readonly generation: FormatGeneration
  readonly header: Header
  /** The map, with `unitSprites` and `units` in file order. The game creates the sprites first. */
  readonly scenario: Scenario
  /**
   * Whether the map's own units, forces and triggers apply. If false, each player starts with a town hall and workers.
   */
  readonly usesMapSettings: boolean
  /** The size of the unit index pool: 1,700 or 3,400. */
  readonly unitLimit: number
  /**
   * The number of low bits of a tag that hold the unit index: 11 or 13. The higher bits hold the generation counter.
   */
  readonly tagIndexBits: number
  /** False for a modded game. `commands` is then empty. */
  readonly hasReadableCommands: boolean
  readonly commands: Commands
  readonly warnings: readonly Message[]
}

export const CLASSIC_UNIT_LIMIT = 1700
export const UNIT_LIMIT_OFFSET = 12

const MAX_UNIT_LIMIT = 2 ** 13 - 1
/** Above this fraction of bad blocks, the commands that do parse are probably misread too. */
const MAX_BAD_BLOCK_RATIO = 0.02

export const getTagIndexBits = (unitLimit: number): number => (unitLimit > CLASSIC_UNIT_LIMIT ? 13 : 11)

export function readReplay(file: Uint8Array): Replay {
  const sections = readSections(file)
  const header = readHeader(sections)
  const scenario = readScenario(sections.chk)
  const { commands, blockCount, badBlockCount } = readCommands(sections.commands, header)
  const hasReadableCommands = badBlockCount <= blockCount * MAX_BAD_BLOCK_RATIO
  const declaredUnitLimit = sections.limits ? readUint32(sections.limits, UNIT_LIMIT_OFFSET) : 0
  const unitLimit = Math.min(Math.max(declaredUnitLimit, CLASSIC_UNIT_LIMIT), MAX_UNIT_LIMIT)

  const warnings = sections.damagedSections.map((section) => createMessage('warning.checksumMismatch', { section }))
  if (!hasReadableCommands) {
    warnings.push(createMessage('warning.unreadableCommands'))
  } else if (badBlockCount) {
    warnings.push(createMessage('warning.skippedCommands', { badBlockCount, blockCount }))
  }
  return {
    generation: sections.generation,
    header,
    scenario,
    usesMapSettings: header.gameType === 'Use Map Settings',
    unitLimit,
    tagIndexBits: getTagIndexBits(unitLimit),
    hasReadableCommands,
    commands: hasReadableCommands ? commands : createEmptyCommands(),
    warnings,
  }
}
