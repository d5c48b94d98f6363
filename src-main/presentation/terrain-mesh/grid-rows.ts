export interface GridSize {
  readonly width: number
  readonly height: number
}

/**
 * Calls `visitRow` with each row's range of cell indexes. V8 optimizes a function that is called for each row much sooner
 * than one long loop, which matters because a map is processed only once.
 */
export function forEachRow({ width, height }: GridSize, visitRow: (start: number, end: number) => void): void {
  for (let y = 0; y < height; y++) visitRow(y * width, (y + 1) * width)
}
