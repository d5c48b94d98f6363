import { on } from 'svelte/events'
import type { Pixel } from '../../src-preload/contract/index.ts'
import type { CameraRig } from '../scene/camera-rig.ts'
import type { Drag, Pointer, Stage } from './stage.svelte.ts'

/** The maximum pointer movement that still counts as a click. */
const CLICK_TOLERANCE_CSS_PIXELS = 4
const ZOOM_PER_WHEEL_PIXEL = 1.001

/**
 * Dispatches pointer events to the stage's tools before the camera controls receive them. Returns a function that
 * removes the listeners.
 */
export function listenForGestures(
  element: HTMLElement,
  rig: CameraRig,
  stage: Stage,
  [width, height]: Pixel,
): () => void {
  let gesture: { x: number; y: number; hasMoved: boolean; drag?: Drag } | null = null

  function toPointer({ offsetX, offsetY, shiftKey }: PointerEvent): Pointer & { readonly isOnMap: boolean } {
    const [x, y] = rig.pickTerrain(offsetX, offsetY)
    const clampCoordinate = (value: number, size: number): number => Math.min(size - 1, Math.max(0, Math.floor(value)))
    return {
      position: [clampCoordinate(x, width), clampCoordinate(y, height)],
      isOnMap: x >= 0 && y >= 0 && x < width && y < height,
      scale: rig.projectPoint(x, y)[2],
      isShiftDown: shiftKey,
      getScreenDistance([pointX, pointY], elevation) {
        const [screenX, screenY] = rig.projectPoint(pointX, pointY, elevation)
        return Math.hypot(screenX - offsetX, screenY - offsetY)
      },
    }
  }

  function handlePointerDown(event: PointerEvent): void {
    gesture = { x: event.offsetX, y: event.offsetY, hasMoved: false }
    const pointer = toPointer(event)
    if (event.button !== 0 || !pointer.isOnMap) return
    for (const tool of stage.tools) gesture.drag ??= tool.onPress?.(pointer)
    if (!gesture.drag) return
    event.stopImmediatePropagation()
    element.setPointerCapture(event.pointerId)
  }

  function handlePointerMove(event: PointerEvent): void {
    const pointer = toPointer(event)
    stage.pointer = pointer.isOnMap ? pointer : null
    if (!gesture) return
    gesture.hasMoved ||= Math.hypot(event.offsetX - gesture.x, event.offsetY - gesture.y) > CLICK_TOLERANCE_CSS_PIXELS
    if (gesture.hasMoved) gesture.drag?.onMove(pointer)
  }

  function handlePointerUp(event: PointerEvent): void {
    if (!gesture) return
    const { drag, hasMoved } = gesture
    const pointer = toPointer(event)
    gesture = null
    if (drag) return drag.onEnd?.(pointer, hasMoved)
    if (hasMoved || !pointer.isOnMap || event.type === 'pointercancel') return
    stage.tools.some((tool) => (event.button === 0 ? tool.onClick?.(pointer) : tool.onRightClick?.(pointer)))
  }

  function handleWheel(event: WheelEvent): void {
    const tool = stage.tools.find(({ onZoom }) => onZoom)
    if (!tool) return
    event.preventDefault()
    event.stopImmediatePropagation()
    tool.onZoom?.(ZOOM_PER_WHEEL_PIXEL ** event.deltaY)
  }

  const unsubscribers = [
    on(element, 'wheel', handleWheel, { capture: true, passive: false }),
    on(element, 'pointerdown', handlePointerDown, { capture: true }),
    on(element, 'pointermove', handlePointerMove),
    on(element, 'pointerup', handlePointerUp),
    on(element, 'pointercancel', handlePointerUp),
    on(element, 'pointerleave', () => (stage.pointer = null)),
  ]
  return () => unsubscribers.forEach((unsubscribe) => unsubscribe())
}
