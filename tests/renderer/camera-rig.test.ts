import { expect, test, vi } from 'vitest'
import { CameraRig, DEFAULT_TILT_RADIANS } from '../../src-renderer/scene/camera-rig.ts'

const [VIEW_WIDTH, MAP_SIDE] = [1000, 4096]

test.each([100, 2000, 4000])('a view fitted around x = %i shows that point, and mostly the map', (x) => {
  vi.stubGlobal('cancelAnimationFrame', () => {})
  const rig = new CameraRig(null, () => {})
  rig.setTerrain({ width: MAP_SIDE, depth: MAP_SIDE, minHeight: 0, maxHeight: 0, getHeight: () => 0 }, false)
  rig.resize(VIEW_WIDTH, 450)
  rig.pose = rig.computeFittingPose([x - 500, 1500], [x + 500, 2500], DEFAULT_TILT_RADIANS)
  const getScreenFraction = (mapX) => rig.projectPoint(mapX, 2000)[0] / VIEW_WIDTH
  expect(Math.abs(getScreenFraction(x) - 0.5)).toBeLessThan(0.4)
  expect(getScreenFraction(0)).toBeLessThan(0.25)
  expect(getScreenFraction(MAP_SIDE)).toBeGreaterThan(0.75)
})
