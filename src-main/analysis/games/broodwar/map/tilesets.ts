/** Indexed by the value of a map's `ERA ` section. */
export const TILESETS = ['badlands', 'platform', 'install', 'ashworld', 'jungle', 'desert', 'ice', 'twilight'] as const
export type Tileset = (typeof TILESETS)[number]

export const TILES_PER_GROUP = 16

/** The first three fields are bitmasks with one bit per walk cell, row-major from the least significant bit. */
export const TILE_FIELDS = ['walkable', 'middle', 'high', 'groundHeight', 'buildable', 'providesCover'] as const

/**
 * Tile ids with identical fields share a kind. `kindById` maps a tile id to its kind, and every other array is indexed
 * by kind.
 */
export type TileTable = Readonly<Record<'kindById' | (typeof TILE_FIELDS)[number], Uint16Array>>
