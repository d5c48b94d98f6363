import { expect, test } from 'vitest'
import { fitBoostedTrees } from '../../../../../scripts/estimator/fit-boosted-trees.ts'
import { DensityGrid } from '../../../../../src-main/analysis/games/broodwar/estimate/survival/density-grid.ts'
import {
  GradientBoostedTrees,
  computeSigmoid,
} from '../../../../../src-main/analysis/learning/gradient-boosted-trees.ts'
import { CreationTimeChain } from '../../../../../src-main/analysis/games/broodwar/estimate/tag-assignment/creation-time-chain.ts'
import { MatchingGraph } from '../../../../../src-main/analysis/games/broodwar/estimate/tag-assignment/matching-graph.ts'
import { createSeededRandom } from '../../../../support/random.ts'

test('GradientBoostedTrees.computeScore equals a recursive evaluation of each tree, with the features in a different order', () => {
  const random = createSeededRandom(1)
  const createArray = (length, createElement) => Array.from({ length }, createElement)
  const getRandomEighth = () => Math.floor(random() * 8) / 8
  for (let treeCount = 1; treeCount < 10; treeCount++) {
    const depth = 1 + (treeCount % 4)
    const internalNodeCount = 2 ** depth - 1
    const splits = createArray(treeCount * internalNodeCount, () => Math.floor(random() * 3))
    const data = {
      features: ['a', 'b', 'c'],
      depth,
      base: 2,
      splits,
      thresholds: createArray(treeCount * internalNodeCount, getRandomEighth),
      leaves: createArray(treeCount * (internalNodeCount + 1), getRandomEighth),
    }
    const model = new GradientBoostedTrees(data, ['c', 'unused', 'a', 'b'])
    for (const features of createArray(20, () => ({
      c: getRandomEighth(),
      unused: 9,
      a: getRandomEighth(),
      b: getRandomEighth(),
    }))) {
      const evaluateTree = (tree, node) => {
        if (node >= internalNodeCount) return data.leaves[tree * (internalNodeCount + 1) + node - internalNodeCount]
        const index = tree * internalNodeCount + node
        return evaluateTree(tree, 2 * node + (features[data.features[splits[index]]] > data.thresholds[index] ? 2 : 1))
      }
      expect(model.computeScore(features)).toBe(
        createArray(treeCount, (_, tree) => evaluateTree(tree, 0)).reduce((a, b) => a + b, 2),
      )
    }
    expect(() => new GradientBoostedTrees(data, ['a', 'c'])).toThrow('"b" is missing from featureNames')
  }
})

test('fitBoostedTrees recovers the probabilities that generated its examples to within 0.08', () => {
  const random = createSeededRandom(2)
  const getTrueProbability = ([a, b]) => (a > 0.5 && b < 0.5 ? 0.9 : 0.2)
  const rows = Array.from({ length: 6000 }, () => Float32Array.of(random(), random()))
  const examples = {
    features: ['a', 'b'],
    rows,
    labels: rows.map((row) => +(random() < getTrueProbability(row))),
  }
  const model = new GradientBoostedTrees(
    fitBoostedTrees(examples, { treeCount: 120, depth: 2, learningRate: 0.15 }, false),
    ['a', 'b'],
  )
  for (const a of [0.25, 0.75])
    for (const b of [0.25, 0.75])
      expect(Math.abs(computeSigmoid(model.computeScore({ a, b })) - getTrueProbability([a, b]))).toBeLessThan(0.08)
})

test('CreationTimeChain matches the means from rejection sampling to within 24 frames', () => {
  const random = createSeededRandom(3)
  for (let round = 0; round < 10; round++) {
    const intervals = [0, 1, 2, 3]
      .map((rank) => 800 + 16 * Math.floor(4 * rank + random() * 12))
      .map((startFrame) => [startFrame, startFrame + 480])
    const chain = new CreationTimeChain(intervals.map((_, rank) => 2000 + 100 * rank))
    intervals.forEach(([startFrame, endFrame], rank) => chain.addEvidence(rank, startFrame, endFrame - 1, 1))
    const samples = Array.from({ length: 20_000 }, () =>
      intervals.map(([startFrame, endFrame]) => startFrame + random() * (endFrame - startFrame)),
    )
    const orderedSamples = samples.filter((times) => times.every((time, rank) => !rank || time >= times[rank - 1]))
    chain.runForwardBackward().forEach((time, rank) => {
      const mean = orderedSamples.reduce((sum, times) => sum + times[rank], 0) / orderedSamples.length
      expect(Math.abs(time - mean)).toBeLessThan(24)
    })
  }
})

test('belief propagation on a chain graph equals the marginals from enumerating every matching', () => {
  const random = createSeededRandom(5)
  const compatibleLists = Array.from({ length: 6 }, (_, tagIndex) => ({
    candidateIndexes: [tagIndex, tagIndex + 1],
    likelihoods: [9 * random(), 9 * random()],
  }))
  const graph = new MatchingGraph(compatibleLists, compatibleLists.length + 1)
  graph.weights.set(graph.likelihoods)
  for (let sweep = 0; sweep < 10; sweep++) graph.runSweep()

  // Each tag chooses its first candidate (0), its second (1) or neither (2).
  const sums = new Array(2 * compatibleLists.length).fill(0)
  let total = 0
  for (let code = 0; code < 3 ** compatibleLists.length; code++) {
    const choices = compatibleLists.map((_, tagIndex) => Math.floor(code / 3 ** tagIndex) % 3)
    if (choices.some((choice, tagIndex) => choice === 1 && choices[tagIndex + 1] === 0)) continue
    const weight = choices.reduce(
      (product, choice, tagIndex) => product * (compatibleLists[tagIndex].likelihoods[choice] ?? 1),
      1,
    )
    total += weight
    choices.forEach((choice, tagIndex) => choice < 2 && (sums[2 * tagIndex + choice] += weight))
  }
  sums.forEach((sum, edge) => expect(graph.probabilities[edge]).toBeCloseTo(sum / total, 9))
})

test('DensityGrid equals the brute-force kernel sum and is reset on each tick', () => {
  const random = createSeededRandom(4)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const kernelRadii = [2, 1]
  const grid = new DensityGrid({ width: 128, height: 96 }, 3, kernelRadii)
  for (let tick = 0; tick < 5; tick++) {
    const sources = Array.from({ length: 40 }, () => ({
      x: getRandomInteger(1024),
      y: getRandomInteger(768),
      layer: getRandomInteger(2),
      team: getRandomInteger(3),
    }))
    for (const { x, y, layer, team } of sources) grid.addSource(grid.getSquareOffset(x, y), layer, team, 2)
    grid.convolveSources()
    for (const { x, y, layer, team } of sources) {
      const sums = [0, 0]
      for (const neighbor of sources.filter((source) => source.layer === layer)) {
        const [dx, dy] = [(neighbor.x >> 7) - (x >> 7), (neighbor.y >> 7) - (y >> 7)]
        if (Math.max(Math.abs(dx), Math.abs(dy)) <= kernelRadii[layer])
          sums[+(neighbor.team !== team)] += 2 / (1 + (dx * dx + dy * dy) / kernelRadii[layer] ** 2)
      }
      expect(grid.getOwnDensity(grid.getSquareOffset(x, y), layer, team)).toBeCloseTo(sums[0], 3)
      expect(grid.getEnemyDensity(grid.getSquareOffset(x, y), layer, team)).toBeCloseTo(sums[1], 3)
    }
  }
})
