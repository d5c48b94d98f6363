import type { TNode } from 'txml/txml'
import type { Footprint } from '../../src-main/analysis/games/starcraft2/map/scenery.ts'
import { filterElements, getFieldValue } from './catalog.ts'

type Point = readonly number[]

/** A bit of a border's flags. */
const FLAG_BLOCKS_GROUND = 2
const DEFAULT_AREA = '-1,-1,1,1'

const parsePoints = (text = ''): Point[] => (text ? text.split(';').map((point) => point.split(',').map(Number)) : [])

/** Point-in-polygon test by ray casting. A point on an edge is inside, as in the engine's pathing grid. */
function isInsidePolygon(edges: readonly (readonly [Point, Point])[], x: number, y: number): boolean {
  let isInside = false
  for (const [[ax, ay], [bx, by]] of edges) {
    const cross = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    if (cross === 0 && (x - ax) * (x - bx) + (y - ay) * (y - by) <= 0) return true
    if (ay > y !== by > y && cross > 0 === by > ay) isInside = !isInside
  }
  return isInside
}

/** Returns null for a footprint that blocks neither movement nor building. */
export function parseFootprint(entries: readonly TNode[] = []): Footprint | null {
  const getChildElements = (tagName: string): TNode[] =>
    entries.flatMap(({ children }) => filterElements(children, tagName))
  const placementLayers = getChildElements('Layers').filter(({ attributes }) => attributes.index === 'Place')
  const placementRows =
    placementLayers.map(({ children }) => filterElements(children, 'Rows')).findLast((rows) => rows.length > 0) ?? []
  const [left, bottom, right, top] = parsePoints(getFieldValue(placementLayers, 'Area') ?? DEFAULT_AREA)[0]
  const noBuildCharacters = new Set(['x'])
  const sightBlockerCharacters = new Set<string>()
  for (const characterSet of placementLayers.flatMap(({ children }) => filterElements(children, 'Sets'))) {
    const character = characterSet.attributes.Character ?? 'x'
    const noBuildValue = getFieldValue([characterSet], 'Positive', 'NoBuild')
    if (noBuildValue === '1') noBuildCharacters.add(character)
    if (getFieldValue([characterSet], 'Positive', 'ShrubVision') === '1') sightBlockerCharacters.add(character)
    if (noBuildValue === '0') noBuildCharacters.delete(character)
  }

  const vertices = parsePoints(getFieldValue(getChildElements('Shape'), 'Offsets'))
  const edges = parsePoints(getFieldValue(getChildElements('Shape'), 'Borders'))
    .filter(([, , flags]) => flags & FLAG_BLOCKS_GROUND)
    .map(([from, to]) => [vertices[from], vertices[to]] as const)
  // The polygon is relative to the footprint's center, which is in the middle of a cell along an odd side.
  const [centerX, centerY] = [((right - left) % 2) / 2, ((top - bottom) % 2) / 2]
  const rows = Array.from({ length: top - bottom }, (_, row) =>
    Array.from({ length: right - left }, (_, column) => {
      if (isInsidePolygon(edges, left + column + 0.5 - centerX, top - row - 0.5 - centerY)) return '#'
      const character = placementRows[row]?.attributes.value?.[column] ?? ''
      return noBuildCharacters.has(character) ? (sightBlockerCharacters.has(character) ? '*' : 'o') : '.'
    }).join(''),
  )
  return rows.some((row) => /[^.]/.test(row)) ? { left, top, rows } : null
}
