// For each kind of finding, whether the engine's state bears out what the finding says.
import { findSampleIndex } from '../../src-main/analysis/economy/economy.ts'
import { getDistance } from '../../src-main/analysis/grid/coordinates.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { getUnitValue } from '../../src-main/analysis/model/unit-value.ts'
import { getBattles } from '../../src-main/analysis/review/findings/battles/battles.ts'
import { findUndefendedAttack } from '../../src-main/analysis/review/findings/battles/conceded-attack.ts'
import { explainBattle } from '../../src-main/analysis/review/findings/battles/causes/explain-battle.ts'
import { computeMean, getOverlapFrames } from '../../src-main/analysis/review/findings/economy/sample-ranges.ts'
import { getUpgradeDeficit } from '../../src-main/analysis/review/findings/economy/upgrade-findings.ts'
import { computeWorkerCapacity } from '../../src-main/analysis/review/findings/economy/worker-findings.ts'
import { isSeenInTime } from '../../src-main/analysis/review/review.ts'

const MARGIN_FRAMES = 360
const MAX_DISTANCE_PIXELS = 900
/** A quantity is borne out if the true one is at least this fraction of it. */
const MIN_FRACTION = 0.6

const addMargins = ({ frame, endFrame }) => ({ frame: frame - MARGIN_FRAMES, endFrame: endFrame + MARGIN_FRAMES })
const getMean = ({ economy, own }, range, name) =>
  computeMean(economy, range, (index) => own.series[name].values[index])
const getValue = ({ economy }, { series }, name, frame) => series[name].values[findSampleIndex(economy, frame)]

/** Returns the engine's deaths near `position`, within `MARGIN_FRAMES` of `range`. */
function listDeaths({ deaths, match }, range, position) {
  const { frame, endFrame } = addMargins(range)
  return deaths
    .filter(
      ([deathFrame, , , x, y]) =>
        deathFrame >= frame && deathFrame <= endFrame && getDistance([x, y], position) <= MAX_DISTANCE_PIXELS,
    )
    .map(([, owner, type]) => ({ owner, type: match.rules.units[type] }))
    .filter(
      ({ type }) => hasTrait(type, 'playable') && !['egg', 'mine', 'accessory'].some((trait) => hasTrait(type, trait)),
    )
}

/** Returns the value that the player lost minus the value that they killed, by the engine's deaths. */
export const computeNetLoss = (truth, range, position) =>
  listDeaths(truth, range, position).reduce(
    (sum, { owner, type }) => sum + getUnitValue(truth.match, type) * (owner === truth.player.slot ? 1 : -1),
    0,
  )

const isLost = (truth, range, position) => computeNetLoss(truth, range, position) > 0

/** Returns the exposure of a route finding's actual trip and of its advice, which is another route or a wait. */
function measureRouteExposures(planner, { player, frame, endFrame, costlyMove, metrics, marks }) {
  if (costlyMove) {
    const { went, suggested, unit, threatFrame } = costlyMove
    return [went, suggested].map(
      ({ waypoints }) =>
        planner.measurePolyline(waypoints, unit, { frame: threatFrame, player }, { frozen: true }).exposure,
    )
  }
  const [{ waypoints: path }] = marks
  return [frame, metrics.departureFrame].map((departureFrame) => {
    const pathFrames = path.map((_, index) => departureFrame + ((endFrame - frame) * index) / (path.length - 1))
    const options = { waypointFrames: [frame, ...pathFrames] }
    return planner.measurePolyline([path[0], ...path], metrics.unitType, { frame, player }, options).exposure
  })
}

/** Each is called with the true `PlayerContext`, which also has the engine's `deaths` and the true `review`. */
export const VERIFIERS = {
  supplyBlock: ({ own }, finding) =>
    2 * own.supplyBlocks.reduce((sum, block) => sum + getOverlapFrames(block, finding), 0) >=
    finding.endFrame - finding.frame,
  unspentResources: (truth, finding) =>
    getMean(truth, finding, 'minerals') >= Math.max(500, MIN_FRACTION * finding.metrics.minerals),
  idleProduction: (truth, finding) =>
    getMean(truth, finding, 'idleProducers') >= MIN_FRACTION * finding.metrics.idleCount &&
    getMean(truth, finding, 'minerals') >= 150,
  idleWorkers: (truth, finding) => getMean(truth, finding, 'idleWorkers') >= MIN_FRACTION * finding.metrics.count,
  workerProduction: (truth, finding) =>
    getMean(truth, finding, 'townHalls') > 0
      ? getMean(truth, finding, 'idleTownHalls') >= 0.5 * getMean(truth, finding, 'townHalls')
      : getValue(truth, truth.own, 'workers', finding.endFrame) <=
        getValue(truth, truth.own, 'workers', finding.frame) + 2,
  workerDeficit: (truth, finding) =>
    getMean({ ...truth, own: truth.opponent }, finding, 'workers') - getMean(truth, finding, 'workers') >=
    MIN_FRACTION * finding.metrics.deficit,
  lateExpansion: (truth, finding) =>
    computeMean(
      truth.economy,
      finding,
      (index) =>
        truth.own.series.workers.values[index] - computeWorkerCapacity(truth, truth.economy.sampleFrames[index]),
    ) >=
    MIN_FRACTION * finding.metrics.surplusCount,
  lateUpgrades: (truth, { frame, endFrame }) => getUpgradeDeficit(truth, (frame + endFrame) / 2) >= 1,
  armySize: (truth, { metrics: { attackFrame }, endFrame, position }) =>
    getValue(truth, truth.opponent, 'armyValue', attackFrame) >=
      1.2 * getValue(truth, truth.own, 'armyValue', attackFrame) &&
    (attackFrame === endFrame || isLost(truth, { frame: attackFrame, endFrame }, position)),
  armyPosition: (truth, { endFrame }) =>
    [-96, 0, 96].some((offset) => findUndefendedAttack(truth, endFrame + offset).at(0)?.kind === 'armyPosition'),
  fight: (truth, finding) => isLost(truth, finding, finding.position),
  harassment: (truth, finding) =>
    listDeaths(truth, finding, finding.position).filter(
      ({ owner, type }) => owner === truth.player.slot && hasTrait(type, 'worker'),
    ).length >=
    MIN_FRACTION * finding.metrics.workerCount,
  route({ planner, player, ...truth }, finding) {
    const [exposure, safeExposure] = measureRouteExposures(planner, finding)
    return (
      safeExposure < 0.75 * exposure &&
      listDeaths(truth, finding, finding.position).some(({ owner }) => owner === player.slot)
    )
  },
  wall: ({ findWallLeaks, player }, finding) =>
    findWallLeaks(player.slot).some((leak) => getOverlapFrames(leak, addMargins(finding)) > 0),
  scouting: ({ review, player }, { metrics, position }) =>
    review.players
      .find(({ slot }) => slot === player.slot)
      .scouting.some(
        (item) =>
          Math.abs(item.frame - metrics.startFrame) <= 2 * MARGIN_FRAMES &&
          getDistance(item.position, position) <= MAX_DISTANCE_PIXELS &&
          !isSeenInTime(item),
      ),
}

/** Whether the true battle at the time and position of `finding` has `expectedCause`. */
export const hasTrueCause = (truth, finding, expectedCause) =>
  getBattles(truth.match, truth.player.slot).some(
    (battle) =>
      getOverlapFrames(battle, addMargins(finding)) > 0 &&
      getDistance(battle.position, finding.position) <= MAX_DISTANCE_PIXELS &&
      explainBattle(truth, battle).some(({ cause }) => cause === expectedCause),
  )

/** Whether two findings are the same kind of mistake at the same time. */
export const isSameFinding = (a, b) => a.kind === b.kind && getOverlapFrames(addMargins(a), b) > 0
