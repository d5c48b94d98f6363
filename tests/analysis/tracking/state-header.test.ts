import { expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { parseStateHeader } from '../../../src-main/analysis/tracking/state-header.ts'
import { createBlankMap } from '../../support/maps.ts'

it('accepts a mismatched map size only if the frame count equals that of the game', () => {
  const header = { frames: 9000, step: 48, mapWidth: 96, mapHeight: 128, players: [] }
  const parseWithGameLength = (frames) =>
    parseStateHeader(header, { rules: BROOD_WAR, map: createBlankMap(112, 128), players: [], frames })
  expect(parseWithGameLength(9000)).toEqual(header)
  for (const frames of [0, 9001]) expect(() => parseWithGameLength(frames)).toThrow('it is for another map')
})

it('normalizes the case and whitespace of source', () => {
  const header = { frames: 0, step: 48, mapWidth: 96, mapHeight: 128, players: [], source: ' Estimated' }
  expect(
    parseStateHeader(header, { rules: BROOD_WAR, map: createBlankMap(96, 128), players: [], frames: 0 }).source,
  ).toBe('estimated')
})
