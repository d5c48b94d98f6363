import type { Rectangle } from 'electron'

const DEFAULT_SIZE = { width: 1440, height: 900 }

/**
 * Clamps `savedBounds` to `workArea`, because the display may have been disconnected or replaced by a smaller one.
 * Without saved bounds, centers a window of the default size.
 */
export function fitWindowBounds(workArea: Rectangle, savedBounds: Rectangle | null): Rectangle {
  function fitAxis(axis: 'x' | 'y', dimension: 'width' | 'height'): [axis: number, length: number] {
    const length = Math.min((savedBounds ?? DEFAULT_SIZE)[dimension], workArea[dimension])
    const freeSpace = workArea[dimension] - length
    const offset = savedBounds ? savedBounds[axis] - workArea[axis] : Math.floor(freeSpace / 2)
    return [workArea[axis] + Math.max(0, Math.min(offset, freeSpace)), length]
  }
  const [[x, width], [y, height]] = [fitAxis('x', 'width'), fitAxis('y', 'height')]
  return { x, y, width, height }
}
