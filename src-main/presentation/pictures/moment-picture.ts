// Renders pictures of one frame of a game: a scalar field, or a route over the threat field.
import type { Field } from '../../analysis/grid/field.ts'
import type { Match } from '../../analysis/model/match.ts'
import { findCoverageGaps } from '../../analysis/model/unit-coverage.ts'
import { hasTrait } from '../../analysis/model/unit-types.ts'
import type { Route, RouteQuery } from '../../analysis/routes/route.ts'
import { FRIEND, getSides } from '../../analysis/model/sides.ts'
import type { ThreatModel } from '../../analysis/threat/threat-model.ts'
import type { Viewpoint } from '../../analysis/model/threat-query.ts'
import { HIDDEN } from '../../analysis/tracking/unit-tracks.ts'
import type { LegendEntry, LegendKind } from '../color-scales/legend.ts'
import { createOverlayLegend, createOverlayTint } from '../color-scales/overlay-tints.ts'
import { encodeOverlay, type Overlay } from '../color-scales/overlay.ts'
import type { Shape } from '../display-list/shapes.ts'
import type { Viewport } from '../display-list/viewport.ts'
import { createCastLegend, createCastMarks, listCastAreas } from '../marks/cast-marks.ts'
import type { Caption } from '../marks/picture-frame.ts'
import {
  createRouteComparisonMarks,
  createRouteHandleMarks,
  createWaitMarks,
  createZoneMarks,
  ROUTE_COLORS,
  ZONE_COLOR,
  hasMarkedDanger,
} from '../marks/route-marks.ts'
import {
  compareDrawOrder,
  createBuildingIconMarks,
  createBuildingNameMarks,
  createFootprintMark,
  createUnitMarks,
  createWhatIfMarks,
  MIN_ICON_SCALE,
  WHAT_IF_COLOR,
  type UnitMarker,
} from '../marks/unit-marks.ts'
import { formatMessage, formatText } from '../messages/format-message.ts'
import { renderMapPicture } from './map-picture.ts'

interface PictureContext {
  readonly match: Match
  readonly threat: ThreatModel
}

type Titles = Pick<Caption, 'title' | 'subtitle'>

interface FieldLayer {
  readonly field: Field
  readonly kind: Overlay['scale']
  /** The unit type that a threat field is computed for. */
  readonly target?: number
}

interface Annotations extends Titles, Pick<Caption, 'notes'> {
  readonly legend?: readonly LegendEntry[]
  /** Drawn above the units. */
  readonly marks?: readonly Shape[]
}

/** Returns the units that `viewpoint` includes, in drawing order. */
function getUnitMarkers({ match, threat }: PictureContext, viewpoint: Viewpoint): UnitMarker[] {
  if (viewpoint.player === null) return []
  const types = match.rules.units
  const colors = new Map(match.players.map(({ slot, color }) => [slot, color]))
  const getColor = (slot: number): string => colors.get(slot) ?? '#ffffff'
  const markers: UnitMarker[] = threat.vision.getKnownUnits(viewpoint).map((unit) => ({
    type: types[unit.type],
    position: unit.position,
    flags: unit.flags,
    color: getColor(unit.owner),
    certainty: unit.weight,
    radius: unit.radius,
    lastSeenFrame: unit.remembered ? unit.observedFrame : undefined,
  }))
  const [sides, observedSlots] = [getSides(match, viewpoint.player), threat.vision.getObservedSlots(viewpoint)]
  const { count, owner, type, x, y, flags, radius, confidence } = threat.vision.getFrameState(viewpoint.frame).snapshot
  for (let row = 0; row < count; row++) {
    if (sides[owner[row]] === 0 || observedSlots.includes(owner[row]) || flags[row] & HIDDEN) continue
    const [color, certainty] = [getColor(owner[row]), confidence[row] / 255]
    markers.push({
      type: types[type[row]],
      position: [x[row], y[row]],
      flags: flags[row],
      radius: radius[row],
      color,
      certainty,
    })
  }
  return markers.filter(({ type }) => !hasTrait(type, 'accessory')).sort(compareDrawOrder)
}

function createViewpointUnitMarks(viewport: Viewport, context: PictureContext, viewpoint: Viewpoint): Shape[] {
  const markers = getUnitMarkers(context, viewpoint)
  const { buildings = [], units = [] } = Object.groupBy(markers, ({ type }) =>
    hasTrait(type, 'building') ? 'buildings' : 'units',
  )
  return [
    ...buildings.map(({ type, position, color }) => createFootprintMark(type, position, color)),
    ...createBuildingIconMarks(viewport, buildings),
    ...createBuildingNameMarks(viewport, buildings),
    ...createUnitMarks(viewport, units, MIN_ICON_SCALE),
    ...createWhatIfMarks(viewport, context.match.rules.units, viewpoint.whatIf ?? []),
  ]
}

function createArmyLegend(match: Match, { player, whatIf = [] }: Viewpoint): LegendEntry[] {
  const sides = player === null ? null : getSides(match, player)
  const kinds = match.players.flatMap(({ slot, name, color, observer }): LegendKind[] =>
    sides && !observer ? [[color, sides[slot] === FRIEND ? name : `${name} (enemy)`]] : [],
  )
  if (whatIf.length > 0) kinds.push([WHAT_IF_COLOR, formatText('picture.whatIfEnemy')])
  return kinds.length > 0 ? [{ title: formatText('label.units'), kinds }] : []
}

function renderMomentPicture(
  context: PictureContext,
  viewpoint: Viewpoint,
  { field, kind, target = 0 }: FieldLayer,
  { legend = [], marks = [], ...caption }: Annotations,
): Uint8Array {
  const { match } = context
  const { frame, player, view } = viewpoint
  const { vision } = context.threat
  const casts =
    player === null ? [] : (view === 'known' ? vision.getKnowledge(player, frame) : vision.getFrameState(frame)).casts
  const castAreas = listCastAreas(casts, frame, match.rules.framesPerSecond)
  const fieldLegend = createOverlayLegend(kind, {
    playerName: match.players.find(({ slot }) => slot === player)?.name,
    targetLabel: match.rules.units[target].label,
    isKnownView: view === 'known',
    gaps: findCoverageGaps(match, viewpoint, kind === 'influence' ? 'everyone' : undefined),
  })
  const { map } = match.terrain
  const neutrals =
    player === null ? map.neutrals : [...vision.getNeutrals(viewpoint)].map((neutral) => ({ resources: 0, ...neutral }))
  return renderMapPicture({ ...map, neutrals }, match.rules, {
    ...caption,
    legend: [
      ...legend,
      ...createArmyLegend(match, viewpoint),
      ...createCastLegend(castAreas.map(({ spell }) => spell)),
      fieldLegend,
    ],
    tint: createOverlayTint(encodeOverlay(field, kind)),
    createMarks: (viewport) => [
      ...createCastMarks(castAreas),
      ...createViewpointUnitMarks(viewport, context, viewpoint),
      ...marks,
    ],
  })
}

export const renderFieldPicture = (
  context: PictureContext,
  viewpoint: Viewpoint,
  { title, subtitle, ...layer }: Titles & FieldLayer,
): Uint8Array => renderMomentPicture(context, viewpoint, layer, { title, subtitle })

export function renderRoutePicture(
  context: PictureContext,
  query: RouteQuery,
  route: Route,
  titles: Titles,
): Uint8Array {
  const { rules, terrain } = context.match
  const { viewpoint, unit, doNotEnter = [] } = query
  const kinds: LegendKind[] = [[ROUTE_COLORS.safe, formatText('picture.planned'), 'line']]
  if (route.alternatives.length > 0) kinds.push([ROUTE_COLORS.other, formatText('picture.otherWay'), 'line'])
  if ([route, ...route.alternatives].some(hasMarkedDanger))
    kinds.push([ROUTE_COLORS.danger, formatText('label.underThreat'), 'line'])
  if (doNotEnter.length > 0) kinds.push([ZONE_COLOR, formatText('picture.doNotEnter')])
  const caption = {
    ...titles,
    legend: [{ title: formatText('label.route'), kinds }],
    notes: route.notes.map(formatMessage),
  }
  const marks = [
    ...createZoneMarks(doNotEnter),
    ...createRouteComparisonMarks(route),
    ...createWaitMarks(route, rules.framesPerSecond),
    ...createRouteHandleMarks(query, route),
  ]
  if (!viewpoint) return renderMapPicture(terrain.map, rules, { ...caption, createMarks: () => marks })

  const layer = hasTrait(rules.units[unit], 'flyer') || hasTrait(rules.units[unit], 'canLift') ? 'air' : 'ground'
  const field = context.threat.computeField({ ...viewpoint, layer, unit })
  return renderMomentPicture(context, viewpoint, { field, kind: 'threat', target: unit }, { ...caption, marks })
}
