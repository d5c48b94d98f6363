import { afterEach, expect, it, vi } from 'vitest'
import { writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { readGame } from '../../../../src-main/analysis/games/registry.ts'
import { findMap, readMapFile } from '../../../../src-main/service/games/find-map.ts'
import { writeFiles } from '../../../support/service.ts'
import { createReplaySpec, MAP_FILE } from './fixtures.ts'

const { info } = readGame(writeReplay(createReplaySpec()))
const { hash } = info.map

function stubBattleNetCache(bytes) {
  const path = `Blizzard Entertainment/Battle.net/Cache/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}.s2ma`
  vi.stubEnv('ProgramData', writeFiles({ [path]: bytes }))
}

afterEach(() => vi.unstubAllEnvs())

it("finds a replay's map in the Battle.net cache", async () => {
  stubBattleNetCache(MAP_FILE)
  expect(await findMap(undefined, info, () => -1)).toBe(hash)
  expect(Buffer.compare(readMapFile(undefined, hash), MAP_FILE)).toBe(0)
})

it('ignores a truncated cache file', async () => {
  stubBattleNetCache(MAP_FILE.subarray(0, 200))
  expect(await findMap(undefined, info, () => -1)).toBeUndefined()
})
