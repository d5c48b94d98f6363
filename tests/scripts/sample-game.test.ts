import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { SAMPLE_FILE, writeSampleGame } from '../../scripts/sample-game/sample-game.ts'
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { BROOD_WAR_WALL_RULES } from '../../src-main/analysis/games/broodwar/wall-rules.ts'
import { findMoments } from '../../src-main/analysis/review/find-moments.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { computeBaseDistances } from '../../src-main/analysis/terrain/ground-distance/ground-paths.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'

const committedBytes = readFileSync(SAMPLE_FILE)
const { info, map } = readBroodWar(committedBytes)

test('the committed sample game equals the output of `npm run write:sample`', () => {
  expect(committedBytes.equals(writeSampleGame())).toBe(true)
})

test('the sample game lasts ten minutes and has two players named as scripted', () => {
  expect(Math.floor(info.frames / BROOD_WAR.framesPerSecond / 60)).toBe(10)
  expect(info.players.map(({ name }) => name)).toEqual(['Scripted Terran', 'Scripted Protoss'])
  expect(info).toMatchObject({ warnings: [], winner: { team: 1 } })
})

test('each main is one level above its natural, and all ten bases are reachable by ground', () => {
  const terrain = analyzeTerrain(map, BROOD_WAR)
  const { starts, bases, areas, chokes } = terrain
  const getBaseLevel = (base) => areas[bases[base].area - 1].level
  expect(
    starts.map(({ main, natural, mainChoke }) => [getBaseLevel(main), getBaseLevel(natural), chokes[mainChoke].ramp]),
  ).toEqual(Array(2).fill([1, 0, true]))
  expect(bases).toHaveLength(10)
  expect(computeBaseDistances(terrain)).not.toContain(Infinity)
})

test('the estimated tracks yield a wall-closed moment and costly moves for a Dragoon and a Shuttle', () => {
  const { match, threat, planner } = new GameAnalysis(committedBytes)
  const moments = findMoments(match, threat, planner, BROOD_WAR_WALL_RULES)
  expect(moments).toContainEqual(expect.objectContaining({ kind: 'wall-closed', player: 0 }))
  const costlyMoveUnitLabels = moments.flatMap(({ costlyMove }) =>
    costlyMove ? BROOD_WAR.units[costlyMove.unit].label : [],
  )
  expect(costlyMoveUnitLabels).toEqual(expect.arrayContaining(['Dragoon', 'Shuttle']))
})
