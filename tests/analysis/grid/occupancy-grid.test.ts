import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { OccupancyGrid } from '../../../src-main/analysis/grid/occupancy-grid.ts'

test('canHavePointNear is true within maxOffset of a point, and false more than a cell beyond it', async () => {
  const point = fc.tuple(fc.nat(8191), fc.nat(8191))
  await fc.assert(
    fc.property(fc.array(point, { maxLength: 30 }), point, fc.nat(2000), (points, [x, y], maxOffset) => {
      const grid = new OccupancyGrid()
      for (const [pointX, pointY] of points) grid.addPoint(pointX, pointY)
      const minOffset = Math.min(
        ...points.map(([pointX, pointY]) => Math.max(Math.abs(pointX - x), Math.abs(pointY - y))),
      )
      if (minOffset <= maxOffset) expect(grid.canHavePointNear(x, y, maxOffset)).toBe(true)
      if (minOffset >= maxOffset + 256) expect(grid.canHavePointNear(x, y, maxOffset)).toBe(false)
    }),
    { seed: 1, numRuns: 500 },
  )
})
