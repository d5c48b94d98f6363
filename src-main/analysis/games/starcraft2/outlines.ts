// The collision shapes of the game's FootprintData.xml and the workers' inner radius, which decide what passes a gap.
import { TILE_SIZE } from '../../grid/coordinates.ts'
import type { UnitType } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'

/** In cells. */
type Shape = readonly [side: number, cornerCut: number]

const SHAPES_BY_NAME: Readonly<Partial<Record<string, Shape>>> = {
  SPORECRAWLER: [1, 0.25],
  NYDUSCANAL: [2, 0.5],
  AUTOTURRET: [1.5, 0.375],
}
const CORNER_CUTS_BY_SIDE: Readonly<Partial<Record<number, number>>> = { 2: 0.5, 3: 0.5, 5: 1.5 }
const REFINERY_SHAPE: Shape = [3, 0.75]
const WORKER_SHAPE: Shape = [0.625, 0]

function findShape(type: UnitType): Shape | undefined {
  if (hasTrait(type, 'worker')) return WORKER_SHAPE
  if (!type.race || !hasTrait(type, 'building')) return undefined
  if (hasTrait(type, 'refinery')) return REFINERY_SHAPE
  return SHAPES_BY_NAME[type.name] ?? [type.tiles[0], CORNER_CUTS_BY_SIDE[type.tiles[0]] ?? 0]
}

export function addOutline(type: UnitType): UnitType {
  const shape = findShape(type)
  if (!shape) return type
  const [halfSide, cornerCut] = [(shape[0] * TILE_SIZE) / 2, shape[1] * TILE_SIZE]
  return { ...type, outline: { box: [halfSide, halfSide, halfSide - 1, halfSide - 1], cornerCut } }
}
