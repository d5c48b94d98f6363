import { LRUCache } from 'lru-cache'
import { createForecast } from '../../forecast/forecast.ts'
import { collectKnowledge } from '../../forecast/knowledge.ts'
import { createFrozenTimeline, createReplayTimeline } from '../../forecast/replay-timeline.ts'
import type { ThreatTimeline } from '../../forecast/threat-timeline.ts'
import type { ThreatModel } from '../../threat/threat-model.ts'
import type { Viewpoint } from '../../model/threat-query.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import type { RouteQuery } from '../route.ts'

const MAX_CACHED_TIMELINES = 4

/** Chooses the timeline for a query. One for view `everything` serves every frame, so scrubbing reuses its samples. */
export class TimelineCache {
  readonly #threatModel: ThreatModel
  readonly #timelines = new LRUCache<string, ThreatTimeline>({ max: MAX_CACHED_TIMELINES })
  readonly #frozenTimelines = new WeakMap<PlanningContext['sources'], ThreatTimeline>()

  constructor(threatModel: ThreatModel) {
    this.#threatModel = threatModel
  }

  getTimeline(
    { match, unit, groupSize, clearance, sources }: PlanningContext,
    viewpoint: Viewpoint | undefined,
    { frozen = false, margin = true }: Pick<RouteQuery, 'frozen' | 'margin'>,
  ): ThreatTimeline {
    if (!viewpoint || viewpoint.player === null) return createFrozenTimeline(match, sources, 'exact')
    const { frame, player, view } = viewpoint
    if (frozen)
      return this.#frozenTimelines.getOrInsertComputed(sources, () =>
        createFrozenTimeline(match, sources, view === 'known' ? 'forecast' : match.tracks.source),
      )
    const query = {
      ...viewpoint,
      player,
      unit: unit.id,
      groupSize,
      layer: clearance.isAirborne ? 'air' : 'ground',
    } as const
    const key = JSON.stringify({ ...query, margin, frame: view === 'known' ? frame : null })
    const timeline =
      this.#timelines.get(key) ??
      (view === 'known'
        ? createForecast(collectKnowledge(match, this.#threatModel, query))
        : createReplayTimeline(match, this.#threatModel, query, margin))
    this.#timelines.set(key, timeline)
    return timeline
  }
}
