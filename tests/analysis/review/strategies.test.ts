import { describe, expect, test } from 'vitest'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { GAME_ADAPTERS, getGameAdapter } from '../../../src-main/analysis/games/registry.ts'
import { listStrategies } from '../../../src-main/analysis/review/strategies/strategies.ts'
import { findStrategy } from '../../../src-main/analysis/review/strategies/strategy-rules.ts'
import { hasSharedData, readSharedFile, readSharedJson } from '../../support/shared-data.ts'
import { ScriptedGame } from '../../support/scripted-game.ts'

const MAX_STRATEGY_COUNT = 5

test.each(GAME_ADAPTERS)('every rule of $id names only units and research that the game has', (adapter) => {
  const { units, upgrades, techs } = adapter.getRules({ game: adapter.id })
  for (const [race, groups] of Object.entries(adapter.strategyRules)) {
    const knownNames = new Set([
      ...units.filter((type) => type.race === race).map(({ label }) => label),
      ...[...upgrades, ...techs].map(({ name }) => name),
    ])
    const conditions = Object.values(groups).flatMap((rules) => rules.flatMap(({ when }) => when))
    const names = conditions.flatMap(({ of, before = [] }) => [
      ...of,
      ...before.map((limit) => limit.replace(/#\d+$/, '')),
    ])
    expect(names.filter((name) => !knownNames.has(name) && !/^\d+:\d\d$/.test(name))).toEqual([])
    expect(Object.keys(groups)[0]).toBe('opening')
    expect(Object.keys(groups).length).toBeLessThanOrEqual(MAX_STRATEGY_COUNT)
  }
})

/** Parses steps such as `9 Overlord, 9 Spawning Pool`, which are 20 seconds apart. */
const parseBuild = (text) =>
  text.split(', ').map((step, index) => {
    const [, supply, name] = /^(\d+) (.*)$/.exec(step)
    return { name, supply: +supply, seconds: 20 * index, location: 'home' }
  })

test.each([
  ['broodwar', 'Zerg', '9 Spawning Pool, 9 Overlord', '9 Pool'],
  ['broodwar', 'Zerg', '9 Overlord, 9 Spawning Pool', '9 Overpool'],
  ['broodwar', 'Zerg', '9 Overlord, 12 Hatchery, 11 Spawning Pool', '12 Hatch'],
  ['broodwar', 'Terran', '8 Barracks, 8 Barracks, 9 Supply Depot', 'BBS'],
  ['broodwar', 'Terran', '9 Supply Depot, 11 Barracks, 15 Command Center, 20 Barracks', '1 Rax FE'],
  ['broodwar', 'Terran', '9 Supply Depot, 11 Barracks, 16 Factory, 18 Factory, 40 Command Center', '2 Factory'],
  ['broodwar', 'Protoss', '10 Gateway, 12 Gateway, 20 Cybernetics Core', '2 Gate'],
  ['broodwar', 'Protoss', '10 Forge, 13 Photon Cannon, 15 Nexus, 16 Gateway', 'Forge Expand'],
  ['starcraft2', 'Zerg', '12 Spawning Pool, 14 Overlord', '12 Pool'],
  ['starcraft2', 'Zerg', '16 Hatchery, 17 Spawning Pool', 'Hatch First'],
  ['starcraft2', 'Terran', '16 Barracks, 19 Reaper, 20 Command Center, 21 Factory', 'Reaper Expand'],
  ['starcraft2', 'Protoss', '16 Gateway, 19 Cybernetics Core, 20 Nexus, 24 Stargate', 'Gate Expand'],
])('in %s, the %s build "%s" is %s', (game, race, build, expectedName) => {
  expect(findStrategy(getGameAdapter({ game }).strategyRules[race].opening, parseBuild(build), ['Zerg'])?.name).toBe(
    expectedName,
  )
})

test('a condition counts steps up to its earliest limit, and a rule can require a matchup', () => {
  const steps = parseBuild('1 A, 2 B, 3 A, 4 B, 5 A')
  const isMet = (condition, versus) =>
    findStrategy([{ name: 'x', versus, when: [{ of: ['A'], ...condition }] }], steps, ['Zerg'])?.name === 'x'
  expect(isMet({ min: 2, max: 2, before: ['B#2', 'C'] })).toBe(true)
  expect(isMet({ min: 2, before: ['B#2', '0:40'] })).toBe(false)
  expect(isMet({ max: 0, at: ['proxy'] })).toBe(true)
  expect([isMet({}, ['Zerg']), isMet({}, ['Terran'])]).toEqual([true, false])
})

test('a player who built nothing, and an unknown slot, have no strategy', () => {
  const analysis = new GameAnalysis(new ScriptedGame(['Terran', 'Zerg']).toReplayBytes(1000))
  expect([listStrategies(analysis, 0), listStrategies(analysis, 9)]).toEqual([[], []])
})

describe.skipIf(!hasSharedData)('in real games', () => {
  test.each(['840b9d5b03e7', '3b7b822cde48', '64b57439cffc'])('%s has its verified label', (id) => {
    const { slot, strategies } = readSharedJson('broodwar/strategies.json').find((label) => label.id === id)
    const analysis = new GameAnalysis(readSharedFile(`broodwar/replays/${id}.rep`))
    expect(listStrategies(analysis, slot).slice(0, strategies.length)).toEqual(strategies)
  })

  test('a proxy is named without the map file, and only for the player who built it', () => {
    const analysis = new GameAnalysis(readSharedFile('starcraft2/replays/4.12.0.79998-SubmarineLE.SC2Replay'))
    const [terran, zerg] = analysis.info.players.map(({ slot }) => listStrategies(analysis, slot))
    expect(terran.slice(0, 2)).toEqual(['2 Rax', 'Proxy'])
    expect(zerg).not.toContain('Proxy')
  })
})
