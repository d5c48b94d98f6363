// Loads a game twice: as estimated, and with the engine's units, deaths and economy in place of the estimate's.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { readTrueSeries } from '../../scripts/economy/true-series.ts'
import { parseGroundTruth } from '../../scripts/estimator/ground-truth.ts'
import { listGames } from '../../scripts/estimator/splits.ts'
import { findSupplyBlocks } from '../../src-main/analysis/economy/supply-blocks.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { readGame, reconstructGame } from '../../src-main/analysis/games/registry.ts'
import { readSharedFile, readSharedJson } from '../support/shared-data.ts'

/** `setName` is a split of the Brood War games, or `starcraft2`. */
export function listReviewGames(setName) {
  if (setName !== 'starcraft2') return listGames(setName).filter(({ economyPath }) => economyPath)
  return readSharedJson('starcraft2/index.json').replays.map(({ file, pair }) => ({
    id: basename(file, '.SC2Replay'),
    replayPath: `starcraft2/${file}`,
    mapPath: pair && pair.match !== 'other-revision' ? `starcraft2/${pair.map}` : undefined,
  }))
}

function readCached(cacheDirectory, name, compute) {
  if (!cacheDirectory) return compute()
  const path = join(cacheDirectory, name)
  mkdirSync(cacheDirectory, { recursive: true })
  if (!existsSync(path)) writeFileSync(path, serialize(compute()))
  return deserialize(readFileSync(path))
}

export function loadEstimate({ id, replayPath, mapPath }, cacheDirectory) {
  const bytes = readSharedFile(replayPath)
  const mapBytes = mapPath && readSharedFile(mapPath)
  const stages = readCached(cacheDirectory, `${id}.v8`, () => {
    const { terrain, reconstruction } = new GameAnalysis(bytes, {}, mapBytes)
    return { terrain, reconstruction }
  })
  return new GameAnalysis(bytes, stages, mapBytes)
}

/** Estimates a Brood War game as if its replay ended at `frames`. */
export function loadCutEstimate({ id, replayPath }, { terrain }, frames, cacheDirectory) {
  const { info, map, replay } = readGame(readSharedFile(replayPath))
  const commands = { ...replay.commands, count: replay.commands.frame.findLastIndex((frame) => frame < frames) + 1 }
  const file = { info: { ...info, frames }, map, replay: { ...replay, header: { ...replay.header, frames }, commands } }
  const reconstruction = readCached(cacheDirectory, `${id}.${frames}.cut`, () => reconstructGame(file, terrain))
  return new GameAnalysis(file, { terrain, reconstruction })
}

/** The engine's files have no production queues, so those stay estimated. */
export function loadTruth({ id, replayPath, truthPath, economyPath }, estimate, cacheDirectory) {
  const bytes = readSharedFile(replayPath)
  const { terrain } = estimate
  const reconstruction = readCached(cacheDirectory, `${id}.truth`, () => {
    const analysis = new GameAnalysis(bytes, { terrain, reconstruction: estimate.reconstruction })
    const text = readSharedFile(truthPath).toString()
    analysis.applyStateFile(text)
    const seriesBySlot = readTrueSeries(economyPath, parseGroundTruth(text))
    const { sampleFrames, players } = estimate.reconstruction.economy
    const replaceSeries = (player) => {
      const trueSeries = seriesBySlot.get(player.slot)
      const series = {}
      for (const name of Object.keys(player.series)) {
        const values = Float32Array.from(sampleFrames, (_, index) => trueSeries[name][index] ?? trueSeries[name].at(-1))
        series[name] = { source: 'recorded', values }
      }
      const supplyBlocks = findSupplyBlocks(sampleFrames, series.supplyUsed.values, series.supplyCap.values)
      return { ...player, series, supplyBlocks }
    }
    return { ...analysis.reconstruction, economy: { sampleFrames, players: players.map(replaceSeries) } }
  })
  return new GameAnalysis(bytes, { terrain, reconstruction })
}
