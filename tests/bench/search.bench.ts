import { Pathfinder } from '../../src-main/analysis/routes/search/pathfinder.ts'
import { SearchGrid } from '../../src-main/analysis/routes/search/search-grid.ts'
import {
  computePathCost,
  isOptimal,
  listMovingAiMaps,
  readMovingAiProblem,
  readWeightedProblem,
  listWeightedMaps,
} from '../analysis/routes/pathfinding-benchmarks.ts'
import { measureBestMs, computeQuantile, measureMs } from './timing.ts'

/** Returns `problem` with a new grid and pathfinder, which keep nothing from earlier searches. */
function resetProblem(problem) {
  const grid = new SearchGrid(problem.grid.width, problem.grid.height, problem.grid.open)
  return { ...problem, grid, pathfinder: new Pathfinder(grid) }
}

const countQueries = (problems) => problems.reduce((sum, { queries }) => sum + queries.length, 0)

const solveQuery = ({ pathfinder, grid, costField }, { start, goal }) =>
  costField ? pathfinder.findMinCostPath(grid, costField, start, goal) : pathfinder.findShortestPath(grid, start, goal)

const solveQueries = (problem) => problem.queries.forEach((query) => solveQuery(problem, query))

/** Takes the best of `runCount` passes over each map's queries, as for the peers. */
const measureMsPerQuery = (runCount, problems, runPass = solveQueries) =>
  problems.reduce((sum, problem) => sum + measureBestMs(runCount, () => runPass(problem)), 0) / countQueries(problems)

/** Returns a note for the report. Throws unless every path is optimal: timings of wrong results are meaningless. */
function verifyOptimality(problems) {
  for (const problem of problems)
    for (const query of problem.queries) {
      const cost = computePathCost(problem.grid, solveQuery(problem, query), query, problem.costField)
      if (!isOptimal(cost, query, problem.costField))
        throw new Error(`${cost} is not optimal for ${JSON.stringify(query)}`)
    }
  return `optimal on all ${countQueries(problems)} queries`
}

/** Like warthog's, the warm rows leave out packing a map into bits, and the prepared rows its preparation. */
function measureShortestPaths() {
  const problems = listMovingAiMaps().map((map) => resetProblem(readMovingAiProblem(map, 'timed.scen')))
  const coldMs = measureMsPerQuery(1, problems)
  const unpreparedMs = measureMsPerQuery(7, problems)
  const unpreparedNote = verifyOptimality(problems)
  for (const { pathfinder } of problems) pathfinder.precomputeSearchData()
  const allProblems = listMovingAiMaps().map((map, index) => ({
    ...problems[index],
    queries: readMovingAiProblem(map, 'scen').queries,
  }))
  const note = verifyOptimality(allProblems)
  return [
    { key: 'warthogPerQuery', ms: measureMsPerQuery(7, problems), limit: 0.25, note: `against JPS2+; ${note}` },
    { key: 'warthogUnpreparedPerQuery', ms: unpreparedMs, limit: 0.7, note: `against JPS2; ${unpreparedNote}` },
    { key: 'shortestPerUnrepeatedQuery', ms: measureMsPerQuery(1, allProblems), note: 'all the queries, once each' },
    { key: 'shortestPerFirstQuery', ms: coldMs, note: 'the timed queries, unprepared, in a cold process' },
  ]
}

/** SC2MapAnalysis starts from the bare grid, so each pass includes all that is derived from it. */
function measureWeightedPaths() {
  const problems = listWeightedMaps().map((file) => resetProblem(readWeightedProblem(file)))
  const ms = measureMsPerQuery(3, problems, (problem) => solveQueries(resetProblem(problem)))
  const note = verifyOptimality(problems)
  const preparationTimes = problems.map(({ pathfinder }) => measureMs(() => pathfinder.precomputeSearchData()))
  return [
    { key: 'weightedAStarPerQuery', ms, limit: 0.25, note },
    { key: 'searchPreparation', ms: computeQuantile(preparationTimes, 0.5), limit: 150, note: 'once a 128×128 map' },
  ]
}

export const runBenchmark = () => [...measureShortestPaths(), ...measureWeightedPaths()]
