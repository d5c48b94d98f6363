import type { TNode } from 'txml/txml'
import type { UnitType } from '../../src-main/analysis/model/rules.ts'
import type { Footprint, NeutralShape, SceneryTable } from '../../src-main/analysis/games/starcraft2/map/scenery.ts'
import { getFieldValue, type Catalog } from './catalog.ts'
import { parseFootprint } from './footprints.ts'
import { createNeutralType } from './unit-types.ts'

const OBSTACLE_PATTERN = /Destructible|Debris|Collapsible|Unbuildable|^XelNagaTower$/
/** Bridges and doors are controlled by triggers, and the other patterns match campaign objects. */
const EXCLUDED_OBSTACLE_PATTERN = /Bridge|Lowered|PushUnit|Door|Wall|DestructibleGate|Umojan|Moebius|Char|Platform/

/** Covers the blocked cells with rectangles by merging identical runs of consecutive rows. */
function decomposeIntoRectangles(rows: readonly string[]): { x: number; y: number; width: number; height: number }[] {
  const rectangles: ReturnType<typeof decomposeIntoRectangles> = []
  rows.forEach((row, y) => {
    for (const { index: x, 0: run } of row.matchAll(/#+/g)) {
      const rectangleAbove = rectangles.find(
        (rectangle) => rectangle.x === x && rectangle.width === run.length && rectangle.y + rectangle.height === y,
      )
      if (rectangleAbove) rectangleAbove.height++
      else rectangles.push({ x, y, width: run.length, height: 1 })
    }
  })
  return rectangles
}

/** Derives the scenery table. Appends to `types` one neutral type per distinct rectangle size of a rock or tower. */
export function deriveScenery(units: Catalog, actors: Catalog, footprints: Catalog, types: UnitType[]): SceneryTable {
  const resolveFootprint = (entries: TNode[]) =>
    parseFootprint(footprints.get(getFieldValue(entries, 'Footprint') ?? ''))

  const doodads = new Map<string, Footprint & { types: string[] }>()
  const addDoodad = (name: string, footprint: Footprint): void => {
    doodads.getOrInsert(JSON.stringify(footprint), { ...footprint, types: [] }).types.push(name)
  }
  for (const [name, entries] of actors) {
    const footprint = entries.at(-1)?.tagName === 'CActorDoodad' && !units.has(name) && resolveFootprint(entries)
    if (footprint) addDoodad(name, footprint)
  }

  const neutrals: Record<string, NeutralShape> = {}
  for (const [name, entries] of units) {
    const footprint = OBSTACLE_PATTERN.test(name) && !EXCLUDED_OBSTACLE_PATTERN.test(name) && resolveFootprint(entries)
    if (!footprint) continue
    const parts = decomposeIntoRectangles(footprint.rows)
    if (parts.length === 0) {
      addDoodad(name, footprint)
      continue
    }
    const label = name === 'XelNagaTower' ? 'Watchtower' : 'Rocks'
    neutrals[name] = parts.map(({ x, y, width, height }) => {
      const existingType = types.find((type) => type.label === label && type.tiles.join() === `${width},${height}`)
      const id = existingType?.id ?? types.push(createNeutralType(types.length, label, [width, height])) - 1
      return [id, footprint.left + x, footprint.top - y]
    })
  }
  return { neutrals, doodads: [...doodads.values()] }
}
