import { expect, it } from 'vitest'
import { VisionModel } from '../../src-main/analysis/vision/vision-model.ts'
import { getFrameView } from '../../src-main/operations/frame-view.ts'
import { getWallRules } from '../../src-main/analysis/games/registry.ts'
import { createMatch, createUnit, getUnitType } from '../support/matches.ts'

it('draws a neutral in the known view until the player sees that it is gone', () => {
  const scout = createUnit(0, 'marine', [200, 200], {
    keyframes: [{ frame: 299 }, { frame: 300, position: [1500, 1400] }],
  })
  const match = createMatch([scout])
  const type = getUnitType('Resource_Mineral_Field').id
  match.terrain = {
    ...match.terrain,
    map: { ...match.terrain.map, neutrals: [{ type, position: [1500, 1500], resources: 8 }] },
  }
  match.tracks = { ...match.tracks, neutralRemovalFrames: [100] }
  const analysis = {
    match,
    rules: match.rules,
    wallRules: getWallRules({ game: 'broodwar' }),
    vision: new VisionModel(match),
  }
  const listRemoved = (frame, view) =>
    getFrameView(analysis, { viewpoint: { frame, player: 0, view } }).neutrals.removedIndexes
  expect([listRemoved(200, 'everything'), listRemoved(200, 'known'), listRemoved(400, 'known')]).toEqual([[0], [], [0]])
})
