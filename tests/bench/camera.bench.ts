import { planCameraPath } from '../../src-main/analysis/camera/plan-camera-path.ts'
import { loadEstimatedMatch } from '../support/matches.ts'
import { measureMs } from './timing.ts'

export function runBenchmark() {
  let match
  const loadMs = measureMs(() => (match = loadEstimatedMatch('009f753e2192')))
  const ms = measureMs(() =>
    planCameraPath(match, [], { subject: { kind: 'director' }, speed: 1, isMotionReduced: false }),
  )
  return [
    {
      key: 'directorPath',
      ms,
      limit: 0.25,
      baselineMs: loadMs,
      note: 'the limit is a quarter of the time of analysing the game',
    },
  ]
}
