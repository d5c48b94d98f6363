import type { Pixel } from '../../analysis/grid/coordinates.ts'
import type { Match } from '../../analysis/model/match.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import type { Approach, ApproachKind } from '../../analysis/opponent/approaches.ts'
import type { DropPlan } from '../../analysis/opponent/drop-plan.ts'
import type { LegendKind } from '../color-scales/legend.ts'
import { LABEL_BACKGROUND_COLOR } from '../display-list/colors.ts'
import { interpolatePoints } from '../../analysis/grid/polylines.ts'
import { createHandle, createText, type Shape } from '../display-list/shapes.ts'
import { createRouteComparisonMarks, createRouteMarks, ROUTE_COLORS } from '../marks/route-marks.ts'
import { formatMessage, formatText } from '../messages/format-message.ts'
import { describeUnitName } from '../opponent-text.ts'
import { renderMapPicture } from './map-picture.ts'

export interface OpponentMap extends Pick<Match, 'rules' | 'terrain'> {
  readonly opponentStart: Pixel
  readonly ownStart: Pixel
  readonly gameCount: number
}

/** The pictures are shown at about half their size. */
const LABEL_SIZE = 22
const MAX_TIME_LABELS = 8
const COLORS = { opponent: '#ff9d4d', earliest: '#f5e663', own: ROUTE_COLORS.safe }

const createLabel = (position: Pixel, text: Message, color: string, offsetY = 0): Shape =>
  createText(position, formatMessage(text), { background: LABEL_BACKGROUND_COLOR, size: LABEL_SIZE, color, offsetY })

function renderPicture(
  map: OpponentMap,
  title: Message,
  kinds: readonly LegendKind[],
  marks: readonly Shape[],
): Uint8Array {
  const { rules, terrain, opponentStart, ownStart, gameCount } = map
  return renderMapPicture(terrain.map, rules, {
    title: formatMessage(title),
    subtitle: formatText('opponent.pictureSubtitle', { map: terrain.map.name, gameCount }),
    legend: [{ title: formatText('opponent.legend'), kinds }],
    createMarks: () => [
      createHandle(opponentStart, 10, COLORS.opponent),
      createHandle(ownStart, 10, COLORS.own),
      ...marks,
      createLabel(ownStart, createMessage('opponent.you'), COLORS.own, -28),
    ],
  })
}

/** Draws `approaches`, which are sorted by time, with the arrival times of the earliest ones. */
export function renderApproachPicture(
  map: OpponentMap,
  kind: ApproachKind,
  approaches: readonly Approach[],
): Uint8Array {
  const getColor = (index: number): string => (index === 0 ? COLORS.earliest : COLORS.opponent)
  const routeMarks = approaches.map(({ path }, index) => createRouteMarks({ waypoints: path }, getColor(index)))
  // Routes often coincide, so each label is at another fraction of its route.
  const labels = approaches.slice(0, MAX_TIME_LABELS).map(({ path, seconds }, index) => {
    const [position] = path.length > 1 ? interpolatePoints(path, [0.85 - 0.09 * index]) : path
    return createLabel(position, createMessage('opponent.value', { value: { clockSeconds: seconds } }), getColor(index))
  })
  return renderPicture(
    map,
    createMessage('opponent.approach', { kind }),
    [
      [COLORS.earliest, formatText('opponent.earliestRoute'), 'line'],
      [COLORS.opponent, formatText('opponent.otherRoutes'), 'line'],
    ],
    [
      ...routeMarks.reverse().flat(),
      ...labels.reverse(),
      createLabel(map.opponentStart, createMessage('opponent.them'), COLORS.opponent, -28),
    ],
  )
}

export function renderDropPicture(
  map: OpponentMap,
  { defenses, route, directWaypoints, gameCount }: DropPlan,
): Uint8Array {
  const circles = defenses
    .flatMap(({ members }) => members)
    .map(({ unit, position }) => ({
      center: position,
      radius: map.rules.units.find(({ name }) => name === unit)?.airWeapon?.maxRange ?? 0,
    }))
  const labels = defenses.map(({ unit, position, gameCount: count }) => {
    const text = createMessage('opponent.defenseLabel', {
      unit: describeUnitName(map.rules, unit),
      count,
      total: gameCount,
    })
    return createText(position, formatMessage(text), { size: 15 })
  })
  return renderPicture(
    { ...map, gameCount },
    createMessage('opponent.drop'),
    [
      [ROUTE_COLORS.safe, formatText('opponent.plannedRoute'), 'line'],
      [ROUTE_COLORS.short, formatText('opponent.directRoute'), 'dashed'],
      [ROUTE_COLORS.danger, formatText('opponent.usualDefenses')],
    ],
    [
      { kind: 'circles', circles, fill: `${ROUTE_COLORS.danger}55` },
      ...createRouteComparisonMarks(route, { waypoints: directWaypoints }),
      ...labels,
    ],
  )
}
