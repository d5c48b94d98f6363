import { findSampleIndex } from '../economy/economy.ts'
import { describeUnit } from '../model/message-params.ts'
import { createMessage, type Message } from '../model/message.ts'
import type { Drill } from '../model/notes/drill-schemas.ts'
import { findUnitType } from '../model/unit-types.ts'
import type { PlayerContext } from '../review/findings/review-context.ts'
import { describeLocation } from '../review/locations.ts'

/** Describes the situation of `drill`, so that a list tells it from others of its kind without revealing the answer. */
export function describeDrill({ match, economy, own }: PlayerContext, drill: Drill): Message {
  if (drill.kind === 'priority') {
    const supply = Math.round(own.series.supplyUsed.values[findSampleIndex(economy, drill.frame)])
    return createMessage('drill.prioritySituation', { supply })
  }
  const position = drill.kind === 'route' ? drill.actual[0] : drill.position
  return createMessage('drill.situation', {
    kind: drill.kind,
    unit: describeUnit(findUnitType(match.rules, drill.kind === 'wall' ? drill.against : drill.unit)),
    location: describeLocation(match, position, drill.frame, drill.player).phrase,
  })
}
