// Scores estimated tracks against the engine's ground truth, by race and game phase.
import { listLosses, type UnitLoss } from '../../src-main/analysis/economy/losses.ts'
import { UNIT, UNIT_TYPES } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { getDistance } from '../../src-main/analysis/grid/coordinates.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { createSnapshot, getHitPointsAndShields } from '../../src-main/analysis/tracking/snapshot.ts'
import type { UnitTracks } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { readSharedJson } from '../../tests/support/shared-data.ts'
import {
  computeMetrics,
  getCanonicalType,
  isActive,
  isActiveArmyUnit,
  isInFight,
  isWorker,
  listTrueUnits,
  type Ratio,
  type UnitSample,
} from './compute-metrics.ts'
import type { ErrorBreakdown } from './error-breakdown.ts'
import type { GameRun } from './game-run.ts'

const SAMPLE_INTERVAL_FRAMES = 240
const FRAMES_PER_MINUTE = 60 * BROOD_WAR.framesPerSecond
const [LOSS_TOLERANCE_FRAMES, LOSS_TOLERANCE_PIXELS] = [240, 320]

type Loss = Omit<UnitLoss, 'unit'>

function listEstimatedUnits(tracks: UnitTracks, frame: number): UnitSample[] {
  const snapshot = createSnapshot(tracks, frame)
  const { unit, owner, type, x, y, flags, radius } = snapshot
  return Array.from(unit, (index, row) => {
    const [hp, shields] = getHitPointsAndShields(snapshot, row, UNIT_TYPES[type[row]])
    // prettier-ignore
    return { tag: tracks.tag[index], owner: owner[row], type: type[row], x: x[row], y: y[row], flags: flags[row], hp, shields, radius: radius[row] }
  })
}

/** Pairs units by tag. `healthError` is relative to the error of assuming full health. */
function compareByTag(
  truth: readonly UnitSample[],
  estimate: readonly UnitSample[],
  enemyArmy: readonly UnitSample[],
): Record<string, Ratio> {
  const estimatesByTag = new Map(estimate.map((unit) => [unit.tag, unit]))
  const [armyCoverage, workerCoverage, healthError]: Ratio[] = Array.from({ length: 3 }, () => [0, 0])
  for (const unit of truth) {
    const estimated = estimatesByTag.get(unit.tag)
    if (!estimated || !isActive(unit) || !(isWorker(unit) || isActiveArmyUnit(unit))) continue
    const coverage = isWorker(unit) ? workerCoverage : armyCoverage
    coverage[0] += +(getDistance([unit.x, unit.y], [estimated.x, estimated.y]) <= estimated.radius)
    coverage[1]++
    if (!isInFight(unit, enemyArmy) || getCanonicalType(unit) !== getCanonicalType(estimated)) continue
    healthError[0] += Math.abs(estimated.hp + estimated.shields - unit.hp - unit.shields)
    healthError[1] += UNIT_TYPES[unit.type].hp + UNIT_TYPES[unit.type].shields - unit.hp - unit.shields
  }
  return { armyCoverage, workerCoverage, healthError }
}

/** Returns 0 for the types that are not scored: those that cost nothing, eggs, ammunition and suicide units. */
function getLossCost({ type: typeId }: Loss): number {
  const type = UNIT_TYPES.at(typeId)
  const isExpendable = type && (['egg', 'suicide', 'accessory', 'mine'] as const).some((trait) => hasTrait(type, trait))
  if (!type || isExpendable || (!type.supply && !type.supplyProvided && !hasTrait(type, 'building'))) return 0
  return typeId === UNIT.nuke ? 0 : (type.minerals + type.gas) / (hasTrait(type, 'twoPerEgg') ? 2 : 1)
}

/** `killerAccuracy` is the share of the paired losses with a true killer whose killer has the right type. */
function compareLosses(truth: readonly Loss[], estimate: readonly Loss[]): Record<string, Ratio> {
  const pairs = truth.flatMap((trueLoss) =>
    estimate
      .filter(
        (loss) =>
          Math.abs(loss.frame - trueLoss.frame) <= LOSS_TOLERANCE_FRAMES &&
          getCanonicalType(loss) === getCanonicalType(trueLoss) &&
          getDistance(loss.position, trueLoss.position) <= LOSS_TOLERANCE_PIXELS,
      )
      .map((loss) => ({ trueLoss, loss, gap: Math.abs(loss.frame - trueLoss.frame) })),
  )
  const pairedLosses = new Set<Loss>()
  const lossF1: Ratio = [0, [...truth, ...estimate].reduce((sum, loss) => sum + getLossCost(loss), 0)]
  const killerAccuracy: Ratio = [0, 0]
  for (const { trueLoss, loss } of pairs.sort((a, b) => a.gap - b.gap)) {
    if (pairedLosses.has(trueLoss) || pairedLosses.has(loss)) continue
    pairedLosses.add(trueLoss).add(loss)
    lossF1[0] += 2 * getLossCost(loss)
    if (!trueLoss.killer) continue
    killerAccuracy[0] += +(loss.killer !== null && getCanonicalType(loss.killer) === getCanonicalType(trueLoss.killer))
    killerAccuracy[1]++
  }
  return { lossF1, killerAccuracy }
}

function readTrueLosses(economyPath: string): Loss[] {
  const rows: number[][] = readSharedJson(economyPath).losses
  return rows.map(([frame, owner, type, x, y, killerOwner, killerType]) => ({
    frame,
    owner,
    type,
    position: [x, y],
    killer: UNIT_TYPES[killerType] && killerOwner !== owner ? { owner: killerOwner, type: killerType } : null,
  }))
}

export class ScoreTable {
  readonly #totals = new Map<string, Record<string, Ratio>>()

  /** Adds a game to the rows for all games, its collection, each race and phase, and to `extraRows`. */
  addGame(run: GameRun, tracks: UnitTracks, extraRows: readonly string[] = [], errorBreakdown?: ErrorBreakdown): void {
    const { truth, game, entry } = run
    const { width, height } = game.terrain.map
    const gameRows = ['all', entry.collection, ...extraRows]
    for (let frame = 0; frame <= truth.validUntil; frame += SAMPLE_INTERVAL_FRAMES) {
      const [trueUnits, estimatedUnits] = [listTrueUnits(truth, frame), listEstimatedUnits(tracks, frame)]
      const minute = frame / FRAMES_PER_MINUTE
      const phase = minute < 6 ? 'minutes 0-6' : minute < 14 ? 'minutes 6-14' : 'minutes 14+'
      for (const { slot, race, team } of game.players) {
        const [expected, actual] = [trueUnits, estimatedUnits].map((units) =>
          units.filter(({ owner }) => owner === slot),
        )
        const enemySlots = game.players.filter((player) => player.team !== team).map((player) => player.slot)
        const enemyArmy = trueUnits.filter((unit) => enemySlots.includes(unit.owner) && isActiveArmyUnit(unit))
        errorBreakdown?.addFrame(expected, actual)
        this.#addMetrics([...gameRows, phase, race], computeMetrics(expected, actual, width, height))
        this.#addMetrics([...gameRows, phase, race], compareByTag(expected, actual, enemyArmy))
      }
    }
    if (!entry.economyPath) return
    const allLosses = [readTrueLosses(entry.economyPath), listLosses(tracks)]
    for (const { slot, race } of game.players) {
      const [expected, actual] = allLosses.map((losses) =>
        losses.filter((loss) => loss.owner === slot && loss.frame <= truth.validUntil && getLossCost(loss)),
      )
      this.#addMetrics([...gameRows, race], compareLosses(expected, actual))
    }
  }

  /** Returns each metric by row, rounded to three decimals. */
  getScores(): Record<string, Record<string, number>> {
    const evaluateRatios = (sums: Record<string, Ratio>): Record<string, number> =>
      Object.fromEntries(
        Object.entries(sums).map(([name, [numerator, denominator]]) => [name, +(numerator / denominator).toFixed(3)]),
      )
    return Object.fromEntries([...this.#totals].sort().map(([row, sums]) => [row, evaluateRatios(sums)]))
  }

  #addMetrics(rows: readonly string[], metrics: Record<string, Ratio>): void {
    for (const row of rows) {
      const sums = this.#totals.getOrInsert(row, {})
      for (const name in metrics) {
        sums[name] ??= [0, 0]
        sums[name][0] += metrics[name][0]
        sums[name][1] += metrics[name][1]
      }
    }
  }
}
