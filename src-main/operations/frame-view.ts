import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import type { KnownUnit } from '../analysis/vision/unit-observation.ts'
import { getFrameEvents, type FrameEvents, type KnownView } from './frame-events.ts'
import { computeInfluenceField, computeThreatField } from './fields.ts'
import { hasTrait } from '../analysis/model/unit-types.ts'
import { listCastAreas, type CastArea } from '../presentation/marks/cast-marks.ts'
import type { Snapshot } from '../analysis/tracking/snapshot.ts'
import { toNeutralState, type NeutralState } from '../analysis/vision/neutral-changes.ts'
import { encodeOverlay, type Overlay } from '../presentation/color-scales/overlay.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'

export type ViewQuery = OperationRequest<'getFrameView'>

/** The data needed to render one frame. */
export interface FrameView extends FrameEvents {
  readonly units: Snapshot
  readonly overlay: Overlay | null
  /** The unit type that the threat is computed for. */
  readonly target: number | null
  /** With the influence overlay: line segments as x1, y1, x2, y2. */
  readonly frontLine: Float32Array | null
  /** Set with fog or the `known` view. */
  readonly known: KnownView | null
  /** The spells in effect, limited to those that the player knows of if `known` is set. */
  readonly casts: readonly CastArea[]
  /** As the player last saw them if `known` is set. */
  readonly neutrals: NeutralState
}

function getKnownView({ vision, rules }: GameAnalysis, viewpoint: ViewQuery['viewpoint'], player: number): KnownView {
  const knownViewpoint = { ...viewpoint, view: 'known' } as const
  // Like the game, the fog alone keeps the last-seen buildings but not the units.
  const isShown = ({ remembered, type }: KnownUnit): boolean =>
    viewpoint.view === 'known' || !remembered || hasTrait(rules.units[type], 'building')
  return {
    observedSlots: vision.getObservedSlots(knownViewpoint),
    units: vision.getKnownUnits(knownViewpoint).filter(isShown),
    fog: vision.getFogOfWar(player, viewpoint.frame),
  }
}

export function getFrameView(analysis: GameAnalysis, { viewpoint, overlay, fog }: ViewQuery): FrameView {
  const { frame, player } = viewpoint
  const { threat, vision, rules } = analysis
  const hasFog = player !== null && (fog === true || viewpoint.view === 'known')
  const state = vision.getFrameState(frame)
  const known = hasFog ? getKnownView(analysis, viewpoint, player) : null
  const baseView: FrameView = {
    ...getFrameEvents(analysis, state.snapshot, known),
    units: state.snapshot,
    overlay: null,
    target: null,
    frontLine: null,
    known,
    neutrals: toNeutralState(
      analysis.match,
      vision.getNeutrals({ frame, player, view: hasFog ? 'known' : 'everything' }),
    ),
    casts: listCastAreas((hasFog ? vision.getKnowledge(player, frame) : state).casts, frame, rules.framesPerSecond),
  }
  if (overlay?.kind === 'threat') {
    const query = { ...viewpoint, ...overlay }
    const scale = overlay.layer === 'detection' ? 'detection' : 'threat'
    return {
      ...baseView,
      overlay: encodeOverlay(computeThreatField(analysis, query), scale),
      target: threat.getTargetType(query).id,
    }
  }
  if (overlay?.kind === 'influence' && player !== null) {
    const field = computeInfluenceField(analysis, { ...viewpoint, ...overlay, player })
    const frontLine = field.gaps.length > 0 ? null : analysis.influence.computeFrontLine()
    return { ...baseView, overlay: encodeOverlay(field, 'influence'), frontLine }
  }
  return baseView
}
