<script lang="ts">
  import type { TerrainTextures } from '../../src-preload/contract/index.ts'
  import { getTerrainImage } from './terrain-image.ts'

  const { textures }: { textures: TerrainTextures } = $props()

  function drawTerrain(canvas: HTMLCanvasElement): void {
    Object.assign(canvas, { width: textures.width, height: textures.height })
    canvas.getContext('2d')?.drawImage(getTerrainImage(textures), 0, 0)
  }
</script>

<canvas class="map-preview" {@attach drawTerrain}></canvas>

<style>
  canvas {
    position: absolute;
    inset: 0;
    box-sizing: border-box;
    width: 100%;
    height: 100%;
    padding: 48px 24px 24px;
    background: var(--background);
    object-fit: contain;
  }
</style>
