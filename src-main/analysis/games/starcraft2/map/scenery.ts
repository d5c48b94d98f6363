import sceneryTable from '../../../../../resources/starcraft2/scenery.json' with { type: 'json' }

/**
 * `rows` run from the top: `#` is blocked, `o` unbuildable, `*` unbuildable and vision-blocking, and `.` free. `left`
 * and `top` are the offset of the top-left corner, in cells with y upward, from the corner of the cell that contains
 * the object.
 */
export interface Footprint {
  readonly left: number
  readonly top: number
  readonly rows: readonly string[]
}

/** The rectangles of a rock or tower. Each has a unit type and a top-left offset as in `Footprint`. */
export type NeutralShape = readonly (readonly [type: number, left: number, top: number])[]

/** Shapes by object type, derived from the game's catalogs. Map files store only the type names. */
export interface SceneryTable {
  readonly neutrals: Readonly<Record<string, NeutralShape>>
  /** Includes plates, which block building but not movement. */
  readonly doodads: readonly (Footprint & { readonly types: readonly string[] })[]
}

const { neutrals, doodads } = sceneryTable as unknown as SceneryTable

export const NEUTRAL_SHAPES = new Map(Object.entries(neutrals))
export const FOOTPRINTS = new Map(doodads.flatMap((group) => group.types.map((type) => [type, group as Footprint])))
