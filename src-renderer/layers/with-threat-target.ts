import type { UnitType } from '../../src-preload/contract/index.ts'
import { getThreatLayer } from '../../src-preload/contract/shared-values.ts'
import type { StepView } from '../lessons/step-view.ts'

/** Returns `view` with its threat computed against `type`, or unchanged if `type` is undefined. */
export function withThreatTarget(view: StepView, type: UnitType | undefined): StepView {
  if (!type) return view
  const { group: _, ...planning } = view.planning
  return {
    ...view,
    layers: { ...view.layers, threatLayer: getThreatLayer(type) },
    planning: { ...planning, unit: type.name },
  }
}
