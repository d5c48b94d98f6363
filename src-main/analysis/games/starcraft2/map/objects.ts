import { parse, type TNode } from 'txml/txml'
import { createInputError, InputError } from '../../../input-error.ts'
import { decodeUtf8 } from '../members.ts'
import { createMessage } from '../../../model/message.ts'

/** An object on the map. `x` and `y` are in cells from the bottom left. */
export interface PlacedObject {
  readonly type: string
  readonly x: number
  readonly y: number
}

export interface MapObjects {
  readonly units: readonly (PlacedObject & { readonly resources?: number })[]
  /** Only doodads that have a footprint. */
  readonly doodads: readonly PlacedObject[]
  readonly points: readonly PlacedObject[]
}

const isElement = (node: TNode | string): node is TNode => typeof node !== 'string'

function parseObjects(bytes: Uint8Array): TNode[] {
  const text = decodeUtf8(bytes).replace(/^<\?.*?\?>/, '')
  let nodes
  try {
    nodes = parse(text)
  } catch (cause) {
    throw new InputError(
      createMessage('starcraft2.invalidXml', { cause: (cause as Error).message.replaceAll('\n', ', ') }),
      { cause },
    )
  }
  const root = nodes.filter(isElement).find(({ tagName }) => tagName === 'PlacedObjects')
  if (!root) throw createInputError('starcraft2.missingObjects')
  // txml accepts truncated input, so the closing tag is checked explicitly.
  if (!/<\/PlacedObjects|<PlacedObjects[^<>]*\/>/.test(text)) throw createInputError('starcraft2.unclosedObjects')
  return root.children.filter(isElement)
}

const hasNoFootprint = ({ children }: TNode): boolean =>
  children.some(
    (flag) => isElement(flag) && flag.attributes.Index === 'NoDoodadFootprint' && flag.attributes.Value === '1',
  )

/** Parses the `Objects` member, omitting objects outside the map. */
export function readObjects(bytes: Uint8Array, { width, height }: { width: number; height: number }): MapObjects {
  const units: MapObjects['units'][number][] = []
  const doodads: PlacedObject[] = []
  const points: PlacedObject[] = []
  for (const node of parseObjects(bytes)) {
    const { Position, Type, UnitType, Resources } = node.attributes
    const [x, y] = (Position ?? '').split(',').map(parseFloat)
    if (!(x >= 0 && x < width && y >= 0 && y < height)) continue
    const type = UnitType ?? Type ?? ''
    if (node.tagName === 'ObjectPoint') points.push({ type, x, y })
    else if (node.tagName === 'ObjectUnit') units.push({ type, x, y, resources: Number(Resources) || undefined })
    else if (node.tagName === 'ObjectDoodad' && !hasNoFootprint(node)) doodads.push({ type, x, y })
  }
  return { units, doodads, points }
}
