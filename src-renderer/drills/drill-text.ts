import type { Drill, GameRules } from '../../src-preload/contract/index.ts'
import { findUnitType } from '../../src-preload/contract/shared-values.ts'
import { formatText } from '../ui/format-text.ts'

export const formatDrillTitle = ({ kind }: Drill): string => formatText('drill.title', { kind })

export function formatDrillPrompt(rules: GameRules, drill: Drill): string {
  if (drill.kind === 'priority') return formatText('drill.priorityPrompt')
  const { label } = findUnitType(rules, drill.kind === 'wall' ? drill.against : drill.unit)
  return formatText('drill.prompt', { kind: drill.kind, unit: { unit: label } })
}

export const formatDueTime = (dueAt: number): string =>
  formatText('drill.dueIn', { days: Math.max(0, Math.ceil((dueAt - Date.now()) / 86_400_000)) })
