<script lang="ts">
  import { untrack } from 'svelte'
  import { paintShapes } from '../../src-main/presentation/display-list/paint-shapes.ts'
  import type { FrameView } from '../../src-preload/contract/index.ts'
  import { Layers } from '../layers/layers.svelte.ts'
  import Legend from '../layers/Legend.svelte'
  import RecentChat from '../observer/RecentChat.svelte'
  import { viewMode } from '../observer/view-mode.svelte.ts'
  import { MapScene, type SceneContent } from '../scene/map-scene.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { createCameraViewport, createCanvasSurface, warmUpFonts, resetCanvas } from './canvas-backend.ts'
  import { capture } from './capture.svelte.ts'
  import { createTimeLimitedCondition, createAnimationFrameEffect } from './frame-effects.svelte.ts'
  import { listenForGestures } from './gestures.ts'
  import GraphicsError from './GraphicsError.svelte'
  import MapToolbar from './MapToolbar.svelte'
  import Minimap from './Minimap.svelte'
  import PointerReadout from './PointerReadout.svelte'
  import { isAtWholeMapPose, getWholeMapPose } from './whole-map.ts'

  /** `hidesControls` hides the toolbar, readout and minimap, and the chat, for presentations and the full screen. */
  const { game, hidesControls = false }: { game: GameSession; hidesControls?: boolean } = $props()

  // The canvas outlives each game, so the feature is looked up reactively.
  const layers = $derived(game.features.get(Layers))

  const UNIT_WAIT_TIMEOUT_MS = 120

  let sceneCanvas: HTMLCanvasElement
  let annotationCanvas: HTMLCanvasElement
  let elementWidth = $state(0)
  let elementHeight = $state(0)
  const width = $derived(capture.size?.[0] ?? elementWidth)
  const height = $derived(capture.size?.[1] ?? elementHeight)
  let scene = $state.raw<MapScene | null>(null)
  let graphicsError = $state<'no WebGL' | 'context lost' | null>(null)
  let cameraVersion = $state(0)
  let drawnView = $state.raw<FrameView | null>(null)

  const content: SceneContent = $derived({
    groundTextures: game.overview.appearance.textures,
    tileset: game.overview.terrain.map.tileset,
    creep: layers.units ? (layers.view?.creep ?? null) : null,
    terrainMesh: layers.terrainMesh,
    flat: layers.flat,
    tints: layers.tints,
    solids: game.stage.solids,
  })
  const tools = $derived(game.stage.tools)
  const hint = $derived(tools.find((tool) => tool.hint)?.hint)

  function handleSceneChange(): void {
    cameraVersion++
    if (scene) Object.assign(game.stage, { scale: scene.rig.scale, quality: scene.quality })
  }

  $effect(() => {
    try {
      const newScene = new MapScene(sceneCanvas, annotationCanvas, () => untrack(handleSceneChange))
      scene = newScene
      return () => newScene.dispose()
    } catch {
      graphicsError = 'no WebGL'
    }
  })

  $effect(() => void document.fonts.ready.then(warmUpFonts))

  const readyScene = $derived(width > 0 && height > 0 ? scene : null)

  function resizeScene(scene: MapScene, size: readonly [number, number]): void {
    const { extent } = game
    const wasWholeMapVisible = isAtWholeMapPose(scene.rig, extent, layers.flat)
    scene.resize(...size)
    if (wasWholeMapVisible) scene.rig.pose = getWholeMapPose(scene.rig, extent, layers.flat)
  }

  $effect(() => {
    if (!readyScene) return
    const size = [width, height] as const
    readyScene.isBestQualityForced = capture.size !== null
    untrack(() => resizeScene(readyScene, size))
  })
  $effect(() => {
    if (!readyScene) return
    const { stage, size, extent } = game
    untrack(() => {
      readyScene.updateContent(content)
      readyScene.rig.pose = getWholeMapPose(readyScene.rig, extent, layers.flat)
    })
    const mapScene = readyScene
    stage.camera = mapScene.rig
    stage.captureCanvas = () => mapScene.runAtBestQuality(captureCanvas)
    return listenForGestures(annotationCanvas, readyScene.rig, stage, size)
  })

  $effect(() => void (game.stage.cameraVersion = cameraVersion))

  function drawMap(force = false): void {
    void cameraVersion
    if (!readyScene) return
    readyScene.updateContent(content)
    readyScene.render(force)
    const viewport = createCameraViewport(readyScene.rig, width, height)
    const surface = createCanvasSurface(resetCanvas(annotationCanvas, width, height))
    paintShapes(surface, viewport, game.stage.createDisplayList(viewport))
    drawnView = layers.view
  }
  // After a seek, the camera and notes update shortly before the units arrive. Wait for the units, so that all three
  // are drawn in one pass.
  const isWaitingForUnits = createTimeLimitedCondition(
    () => layers.isViewStale && !game.clock.isPlaying && layers.view === drawnView,
    UNIT_WAIT_TIMEOUT_MS,
  )
  createAnimationFrameEffect(() => capture.size !== null || isWaitingForUnits() || drawMap())

  function captureCanvas(): HTMLCanvasElement {
    drawMap(true)
    const picture = document.createElement('canvas')
    const context = resetCanvas(picture, width, height)
    for (const layer of [sceneCanvas, annotationCanvas]) context.drawImage(layer, 0, 0, width, height)
    return picture
  }

  function listenForContextLoss(canvas: HTMLCanvasElement): void {
    canvas.addEventListener('webglcontextlost', () => (graphicsError = 'context lost'))
    canvas.addEventListener('webglcontextrestored', () => (graphicsError = null))
  }
</script>

<div class="frame">
  <div hidden={hidesControls}>
    {#key game}<MapToolbar {game} />{/key}
  </div>
  <section
    class="map"
    aria-label={formatText('mapView.map')}
    data-frame={drawnView?.units.frame}
    bind:clientWidth={elementWidth}
    bind:clientHeight={elementHeight}
  >
    <canvas bind:this={sceneCanvas} {@attach listenForContextLoss}></canvas>
    <canvas bind:this={annotationCanvas} style:cursor={tools.find((tool) => tool.cursor)?.cursor}></canvas>
    {#if graphicsError}
      <GraphicsError error={graphicsError} />
    {:else}
      {#if hint && !viewMode.isFullScreen}<p class="hint floating small">{hint}</p>{/if}
      {#key game}
        {#if !hidesControls}<RecentChat {game} />{/if}
        <div class="corner bottom">
          <Legend {game} />
          <div class="readout" hidden={hidesControls}><PointerReadout {game} /></div>
        </div>
        <div class="corner minimap" hidden={hidesControls}>
          <Minimap {game} {cameraVersion} viewportSize={[width, height]} />
        </div>
      {/key}
    {/if}
  </section>
</div>

<style>
  .frame {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }
  .map {
    position: relative;
    grid-row: 2;
    overflow: hidden;
    user-select: none;
  }
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: contain;
  }

  .hint {
    position: absolute;
    top: 8px;
    left: 50%;
    width: max-content;
    max-width: calc(100% - 270px);
    padding: 3px 10px;
    color: var(--muted);
    transform: translateX(-50%);
    pointer-events: none;
  }
  /* Flat and along the edge, so that the start locations in the map's corners stay visible. */
  .corner {
    position: absolute;
    display: grid;
    pointer-events: none;
  }

  /* If the legend and the readout do not fit side by side, the readout moves above the legend. */
  .bottom {
    inset: auto 6px 5px;
    display: flex;
    flex-wrap: wrap-reverse;
    align-items: flex-start;
    gap: 4px;
  }

  .readout {
    display: grid;
    flex: 1 0 280px;
    justify-content: end;
  }

  .minimap {
    top: 6px;
    right: 6px;
    pointer-events: auto;
  }
</style>
