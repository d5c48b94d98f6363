import { expect, test } from 'vitest'
import {
  createRouteMarks,
  createWaitMarks,
  hasMarkedDanger,
  ROUTE_COLORS,
} from '../../src-main/presentation/marks/route-marks.ts'

test("a route is marked red under fire, but not under a forecast's faint threat", () => {
  const hasDangerColor = (danger) => {
    const waypoints = [
      [0, 0],
      [640, 0],
    ]
    return JSON.stringify(createRouteMarks({ waypoints, danger }, ROUTE_COLORS.safe)).includes(ROUTE_COLORS.danger)
  }
  expect(hasDangerColor([0.3, 0.5, 0.3])).toBe(false)
  expect(hasDangerColor([0.3, 9, 0.3])).toBe(true)
  // The legends use `hasMarkedDanger`.
  for (const danger of [[], [0.3], [1.9, 0], [0, 2], [40]])
    expect(hasMarkedDanger({ danger })).toBe(hasDangerColor(danger))
})

test("a wait's label counts down, and disappears when the wait is over", () => {
  const route = {
    waypoints: [
      [0, 0],
      [0, 0],
      [640, 0],
    ],
    waypointFrames: [100, 340, 500],
  }
  const getLabel = (frame) => JSON.stringify(createWaitMarks(route, 24, frame)).match(/wait \d+ s/)?.[0]
  expect([undefined, 50, 220, 400].map(getLabel)).toEqual(['wait 10 s', 'wait 10 s', 'wait 5 s', undefined])
})
