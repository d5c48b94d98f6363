import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { memoizeByObject } from '../analysis/memoize-by-object.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import { buildTerrainMesh, type TerrainMesh } from '../presentation/terrain-mesh/terrain-mesh.ts'
import { buildTerrainSurface } from '../presentation/terrain-mesh/terrain-surface.ts'
import { generateTerrainTextures, type TerrainTextures } from '../presentation/terrain-mesh/terrain-textures.ts'

/** The textures and mesh needed for the first render of a map. */
export interface TerrainAppearance {
  readonly textures: TerrainTextures
  readonly mesh: TerrainMesh
}

const getSurface = memoizeByObject(({ map }: GameAnalysis) => buildTerrainSurface(map))

/** Needs no terrain analysis. */
export const getTerrainTextures = memoizeByObject((analysis: GameAnalysis): TerrainTextures =>
  analysis.cacheStage('textures', () => generateTerrainTextures(analysis.map, getSurface(analysis))),
)

export const getTerrainMesh = (analysis: GameAnalysis, { mode }: OperationRequest<'getTerrainMesh'>): TerrainMesh =>
  buildTerrainMesh(analysis.terrain, getSurface(analysis), mode)

export const getTerrainAppearance = memoizeByObject((analysis: GameAnalysis): TerrainAppearance => ({
  textures: getTerrainTextures(analysis),
  mesh: analysis.cacheStage('mesh', () => getTerrainMesh(analysis, { mode: 'both' })),
}))
