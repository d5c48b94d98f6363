// Measures vision, casts, bunker loads and the threat field against the engine's records.
// usage: npm run judge:threat -- [train|test] [GAME_COUNT]
import { listGames } from '../../scripts/estimator/splits.ts'
import { getTagResolver, isInCastArea, listActiveCasts } from '../../src-main/analysis/casts/active-casts.ts'
import { isClick } from '../../src-main/analysis/games/broodwar/estimate/commands/command-log.ts'
import { resolveCommands } from '../../src-main/analysis/games/broodwar/estimate/commands/resolve-commands.ts'
import { UNIT } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { listPassengerRows } from '../../src-main/analysis/threat/bunker-load.ts'
import { isActive } from '../../src-main/analysis/combat/damage.ts'
import { ThreatModel } from '../../src-main/analysis/threat/threat-model.ts'
import { ThreatRaster } from '../../src-main/analysis/threat/threat-raster.ts'
import { createSnapshot } from '../../src-main/analysis/tracking/snapshot.ts'
import { VisionModel } from '../../src-main/analysis/vision/vision-model.ts'
import { listGroundTruthGameIds, loadEstimatedMatch, loadGroundTruthMatch } from '../support/matches.ts'
import { listSharedFiles, readSharedFile } from '../support/shared-data.ts'

const SAMPLE_STEP_FRAMES = 480
const FIELD_STEP_FRAMES = 2400
const MAX_CLICKS_PER_GAME = 150

const samplesByMeasure = new Map()
function addSample(measure, value) {
  const [sum, count] = samplesByMeasure.get(measure) ?? [0, 0]
  samplesByMeasure.set(measure, [sum + Number(value), count + 1])
}

/** A click can name an enemy's tag only while its player sees that enemy. */
function measureClicks(id, truth, endFrame) {
  const { replay } = readBroodWar(readSharedFile(`broodwar/replays/${id}.rep`))
  const vision = new VisionModel(truth)
  const clicks = resolveCommands(replay, new Set(truth.players.map(({ slot }) => slot)))
    .resolvedCommands.filter(({ frame, command, target }) => target && isClick(command) && frame < endFrame)
    .map((click) => ({ ...click, unit: getTagResolver(truth.tracks)(click.target.tag, click.frame) }))
    .filter(({ unit, slot }) => unit !== undefined && truth.tracks.owner[unit] !== slot)
  for (const { frame, slot, unit } of clicks.slice(-MAX_CLICKS_PER_GAME)) {
    const enemies = vision.getKnownEnemies({ frame, player: slot, view: 'known', memory: false })
    addSample(
      'clicked enemies that are seen',
      enemies.some((enemy) => enemy.unit === unit),
    )
  }
}

/** A High Templar kills only by Psionic Storm, and a Science Vessel only by Irradiate. */
function measureSpellKills(id, truth, endFrame) {
  const file = listSharedFiles('broodwar/economy-1v1').find((name) => name.startsWith(id))
  const losses = file ? JSON.parse(readSharedFile(`broodwar/economy-1v1/${file}`).toString()).losses : []
  const spellsByKiller = { [UNIT.highTemplar]: 'psionicStorm', [UNIT.vessel]: 'irradiate' }
  for (const [frame, , type, x, y, , killerType] of losses) {
    const spell = spellsByKiller[killerType]
    if (!spell || frame >= endFrame) continue
    const casts = listActiveCasts(truth, frame - 1).filter(({ cast }) => cast.spell.id === spell)
    addSample(
      `${spell} kills inside a cast`,
      casts.some((cast) => isInCastArea(cast, truth.rules.units[type], x, y)),
    )
  }
}

function measureBunkers(estimate, truth, frame) {
  const [estimated, exact] = [estimate, truth].map(({ tracks }) => createSnapshot(tracks, frame))
  for (let row = 0; row < estimated.count; row++) {
    const [type, owner, position] = [estimated.type[row], estimated.owner[row], [estimated.x[row], estimated.y[row]]]
    if (type !== UNIT.bunker || !isActive(estimated.flags[row])) continue
    const trueRow = exact.type.findIndex(
      (trueType, index) =>
        trueType === type && Math.hypot(exact.x[index] - position[0], exact.y[index] - position[1]) < 16,
    )
    if (trueRow < 0) continue
    const estimatedLoad = listPassengerRows(estimate, estimated, owner, position).length
    addSample(
      `true load at an estimated load of ${estimatedLoad}`,
      listPassengerRows(truth, exact, owner, position).length,
    )
  }
}

/** Compares the estimated field, with sharp and with spread ranges, with the field of the engine's units. */
function measureField(estimatedModel, trueModel, raster, query) {
  const expected = trueModel.computeField(query).values
  const fields = {
    sharp: raster.rasterizeSources(estimatedModel.getSources(query)).values,
    spread: estimatedModel.computeField(query).values,
  }
  for (const [name, values] of Object.entries(fields)) {
    let [squaredError, threat, missedThreat] = [0, 0, 0]
    for (let cell = 0; cell < values.length; cell++) {
      squaredError += (values[cell] - expected[cell]) ** 2
      threat += expected[cell]
      if (values[cell] === 0) missedThreat += expected[cell]
    }
    addSample(`${query.layer} field, ${name}: mean squared error`, squaredError / values.length)
    if (threat > 0) addSample(`${query.layer} field, ${name}: true threat on cells shown as 0`, missedThreat / threat)
  }
}

const [split = 'test', gameCount = Infinity] = process.argv.slice(2)
const ids = listGames(split)
  .map(({ id }) => id)
  .filter((id) => listGroundTruthGameIds().includes(id))
  .slice(0, Number(gameCount))
for (const id of ids) {
  const estimate = loadEstimatedMatch(id)
  const truth = loadGroundTruthMatch(id, estimate)
  const endFrame = truth.coverage.validUntil ?? truth.tracks.frames
  measureClicks(id, truth, endFrame)
  measureSpellKills(id, truth, endFrame)
  for (let frame = 0; frame < endFrame; frame += SAMPLE_STEP_FRAMES) measureBunkers(estimate, truth, frame)
  const models = [new ThreatModel(estimate), new ThreatModel(truth)]
  const raster = new ThreatRaster(truth.terrain.width, truth.terrain.height)
  for (let frame = 2 * FIELD_STEP_FRAMES; frame < endFrame; frame += FIELD_STEP_FRAMES)
    for (const { slot } of truth.players.filter(({ observer }) => !observer))
      for (const layer of ['ground', 'air']) measureField(...models, raster, { frame, player: slot, layer })
}
console.log(`${ids.length} ${split} games`)
for (const [measure, [sum, count]] of [...samplesByMeasure].sort())
  console.log(`${measure}: ${(sum / count).toFixed(3)} (${count})`)
