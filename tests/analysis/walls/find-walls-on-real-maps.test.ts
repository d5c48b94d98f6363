import { describe, expect, it } from 'vitest'
import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { findWalls } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { hasSharedData } from '../../support/shared-data.ts'
import { floodFillPixels } from './pixel-flood-fill.ts'
import { findPlacementViolations } from './reference-placement.ts'
import { BOT_WALLS, runToCompletion, getTypeId, loadWallEnvironment } from './fixtures.ts'

const runSearch = (overrides, environment) =>
  runToCompletion(findWalls(environment, { race: 'Terran', against: getTypeId('Zealot'), ...overrides }))
const createTownHall = (race, tile) => ({ type: BROOD_WAR_WALL_RULES.races[race].townHall, tile })

describe.skipIf(!hasSharedData)('findWalls on real maps', () => {
  it('starts the Spawning Pool for a Hydralisk Den before the natural Hatchery completes', () => {
    const environment = loadWallEnvironment('maps/fighting-spirit.scx')
    const set = ['Hydralisk Den', 'Evolution Chamber'].map(getTypeId)
    const request = { start: [117, 7], place: 'natural', race: 'Zerg', goal: 'detour', set }
    const { buildOrder } = runSearch(request, environment).walls[0].timing
    const findStep = (name) => buildOrder.find(({ type }) => type === getTypeId(name))
    expect(findStep('Spawning Pool').begins).toBeLessThan(findStep('Hatchery').ends)
  })

  it.each(BOT_WALLS)(
    'finds a closed wall no larger than that of $placedBy at the $place of $map at $startTile',
    ({ map, startTile, place, buildings, blocks }) => {
      const environment = loadWallEnvironment(`maps/${map}`)
      const [wall] = runSearch({ start: startTile, place, against: blocks[0] }, environment).walls
      expect(wall.kind).toBe('closed')
      expect(wall.blocks).toEqual(expect.arrayContaining(blocks))
      expect(wall.buildings.length).toBeLessThanOrEqual(buildings.length)
      expect(
        findPlacementViolations(environment.terrain.map, createTownHall('Terran', startTile), wall.buildings),
      ).toEqual([])
    },
  )

  it.each(['main', 'natural'])('encloses the natural only when place is natural (place: %s)', (place) => {
    const environment = loadWallEnvironment('maps/fighting-spirit.scx')
    const { map, starts, bases } = environment.terrain
    const [wall] = runSearch({ start: starts[0].tile, place }, environment).walls
    const { isReached } = floodFillPixels(map, wall.buildings, getTypeId('Zealot'), [bases[starts[0].main].position])
    expect([bases[starts[0].natural], bases[starts[1].main]].map(({ position }) => isReached(position))).toEqual([
      place === 'natural',
      false,
    ])
  })

  it.each(Object.entries(BROOD_WAR_WALL_RULES.races))(
    'returns only legal placements for every %s preset',
    (race, { presets }) => {
      const environment = loadWallEnvironment('maps/heartbreak-ridge.scx')
      const { map, starts } = environment.terrain
      for (const { set } of presets) {
        const { walls } = runSearch(
          { start: starts[0].tile, place: 'natural', race, set, against: getTypeId('Vulture') },
          environment,
        )
        expect(walls.length).toBeGreaterThan(0)
        for (const { buildings } of walls)
          expect(findPlacementViolations(map, createTownHall(race, starts[0].tile), buildings)).toEqual([])
      }
    },
  )
})
