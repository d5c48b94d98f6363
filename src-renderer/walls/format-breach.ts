import { formatText, formatName } from '../ui/format-text.ts'
import type { CheckedPlan } from './wall-selection.svelte.ts'

/** Formats the headline for a unit type that the wall does not block. */
export const formatBreach = ({ mayClimb }: CheckedPlan, { id, label }: { id: number; label: string }): string =>
  formatText('wallPanel.breach', { unit: formatName(label), mayClimb: mayClimb.includes(id) })
