import type { ProductionStart } from '../../../../tracking/build-order.ts'
import { compareByFrame } from '../../../../tracking/timeline.ts'
import type { FinishedUpgrade } from '../../../../tracking/unit-tracks.ts'
import { BROOD_WAR } from '../../rules.ts'
import type { ResolvedCommand } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'

export interface ResearchHistory {
  readonly started: readonly ProductionStart[]
  readonly upgrades: readonly FinishedUpgrade[]
}

const RESEARCH_BY_KIND = { tech: BROOD_WAR.techs, upgrade: BROOD_WAR.upgrades }
const RESEARCH_COMMAND_KINDS = new Set(['tech', 'upgrade', 'cancelTech', 'cancelUpgrade'])

/**
 * Infers which research commands succeeded. A researching building offers only cancellation, and no other building
 * offers the same research meanwhile. A command therefore succeeded unless another came from the same building, or for
 * the same research, before it could have finished.
 */
export function inferResearch({ nonClickCommands, frames }: EstimationInput): ResearchHistory {
  const nextCommandFrames = new Map<unknown, number>()
  const acceptedCommands: ResolvedCommand[] = []
  for (const resolved of nonClickCommands.filter(({ command }) => RESEARCH_COMMAND_KINDS.has(command.kind)).reverse()) {
    const { command, slot, frame, selection } = resolved
    const keys: unknown[] = [selection.members[0]]
    if (command.kind === 'tech' || command.kind === 'upgrade') {
      const levels = RESEARCH_BY_KIND[command.kind].find(({ id }) => id === command.id)?.levels ?? []
      const key = `${slot} ${command.kind} ${command.id}`
      const isUninterrupted = levels.length && (nextCommandFrames.get(keys[0]) ?? Infinity) >= frame + levels[0].frames
      if (
        isUninterrupted &&
        (nextCommandFrames.get(key) ?? Infinity) >= (levels.length > 1 ? frame + levels[0].frames : Infinity)
      )
        acceptedCommands.push(resolved)
      keys.push(key)
    }
    for (const key of keys) nextCommandFrames.set(key, frame)
  }

  const started: ProductionStart[] = []
  const upgrades: FinishedUpgrade[] = []
  for (const { command, slot, frame } of acceptedCommands.reverse()) {
    if (command.kind !== 'tech' && command.kind !== 'upgrade') continue
    const { kind, id } = command
    const level = started.filter((item) => item.slot === slot && item.kind === kind && item.id === id).length
    const cost = RESEARCH_BY_KIND[kind].find((research) => research.id === id)?.levels.at(level)
    if (!cost) continue
    started.push({ slot, frame, kind, id })
    if (kind === 'upgrade' && frame + cost.frames <= frames)
      upgrades.push({ slot, upgrade: id, level: level + 1, frame: frame + cost.frames })
  }
  return { started, upgrades: upgrades.sort(compareByFrame) }
}
