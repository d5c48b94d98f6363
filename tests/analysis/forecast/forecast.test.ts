import { describe, expect, it } from 'vitest'
import { spreadKnownEnemies } from '../../../src-main/analysis/forecast/drift.ts'
import { createForecast } from '../../../src-main/analysis/forecast/forecast.ts'
import { Hazard } from '../../../src-main/analysis/forecast/hazard.ts'
import { collectKnowledge } from '../../../src-main/analysis/forecast/knowledge.ts'
import { sampleLattice } from '../../../src-main/analysis/forecast/lattice.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { readStateFile } from '../../../src-main/analysis/tracking/read-state-file.ts'
import fittedModel from '../../../resources/forecast/forecast.json' with { type: 'json' }
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { createPlanner } from '../routes/route-validators.ts'

const [MARINE, DROPSHIP] = ['Marine', 'Dropship'].map((name) => getUnitType(name).id)
/** Each character is 8 tiles (256 pixels). */
const TWO_START_MAP = parseAsciiMap(
  `${'.'.repeat(12)} .S${'.'.repeat(10)} ${`${'.'.repeat(12)} `.repeat(8)} ${'.'.repeat(10)}S. ${'.'.repeat(12)}`,
  8,
)
const [HOME, ENEMY_MAIN] = TWO_START_MAP.starts.map(({ position }) => position)
const NOW = 14_400

describe('a route in view known', () => {
  const STEP = 480
  const createRow = (tag, owner, name, [x, y]) => [tag, owner, getUnitType(name).id, x, y, 40, 0, 1]
  /** A row of minerals that the player has never seen lies across the way into the enemy's main. */
  const minerals = Array.from({ length: 12 }, (_, index) => ({
    type: getUnitType('Resource_Mineral_Field').id,
    position: [2080 + 64 * index, 2416],
    amount: 8,
  }))
  const map = { ...TWO_START_MAP, neutrals: minerals }
  const emptyMatch = createMatch([], { map, frames: 2 * NOW })

  /** The player's Marine watches a Goliath and a turret. `getOtherRows` adds the rest of each frame. */
  function planOnStateFile(getOtherRows, view, { frame: departureFrame = NOW, neutralRemovalFrames = [] } = {}) {
    const { rules, players } = emptyMatch
    const header = { frames: 2 * NOW, step: STEP, mapWidth: 96, mapHeight: 96, players }
    const lines = Array.from({ length: (2 * NOW) / STEP + 1 }, (_, index) => {
      const frame = index * STEP
      const observedRows = [
        createRow(1, 0, 'Command Center', HOME),
        createRow(2, 0, 'Marine', [1400, 1500]),
        createRow(3, 1, 'Goliath', [1500, 1500]),
        createRow(4, 1, 'Missile Turret', [1504, 1408]),
      ]
      return { frame, units: getOtherRows(frame, observedRows) }
    })
    const text = [header, ...lines].map((line) => JSON.stringify(line)).join('\n')
    const { tracks, ...coverage } = readStateFile(
      text,
      { rules, players, map, frames: 2 * NOW },
      { upgrades: [], neutralRemovalFrames },
    )
    const planner = createPlanner({ ...emptyMatch, tracks, coverage })
    const viewpoint = { frame: departureFrame, player: 0, view }
    return [MARINE, DROPSHIP].map((unit) =>
      planner.planRoute({ from: HOME, to: ENEMY_MAIN, unit, viewpoint, departures: true, influence: 'prefer' }),
    )
  }

  /** Adds enemies out of the player's sight until `NOW`, and replaces everything after it. */
  function createRandomGame(seed) {
    const random = createSeededRandom(seed)
    const getCoordinate = (min) => Math.floor(min + random() * (3000 - min))
    return (frame, observedRows) => {
      const min = frame > NOW ? 100 : 2000
      const randomRows = ['Goliath', 'Wraith', 'Marine', 'Missile Turret', 'Goliath', 'Goliath'].map((name, index) =>
        createRow(100 + index, 1, name, [getCoordinate(min), getCoordinate(min)]),
      )
      const movedRows = observedRows.map((row) => row.with(3, getCoordinate(100))).filter(() => random() < 0.7)
      return [...(frame > NOW ? movedRows : observedRows), ...randomRows]
    }
  }

  const keepRows = (_, rows) => rows

  it.each([
    ['at a line', NOW],
    ['between two lines', NOW + STEP / 2],
  ])('is the same whatever the unseen enemies and the future frames of a state file, %s', (_, frame) => {
    const expected = planOnStateFile(keepRows, 'known', { frame })
    expect(expected.map(({ status }) => status)).toEqual(['complete', 'complete'])
    for (const seed of [1, 2]) expect(planOnStateFile(createRandomGame(seed), 'known', { frame })).toEqual(expected)
  })

  it('is the same whether or not minerals were mined out of sight', () => {
    const neutralRemovalFrames = minerals.map(() => STEP)
    expect(planOnStateFile(keepRows, 'known', { neutralRemovalFrames })).toEqual(planOnStateFile(keepRows, 'known'))
  })

  it('passes through minerals that were seen to be gone, but not through those seen before they were', () => {
    const addScout = (frame, rows) => (frame === 2 * STEP ? [...rows, createRow(9, 0, 'Wraith', [2500, 2400])] : rows)
    const planWithRemoval = (removalFrame) =>
      planOnStateFile(addScout, 'known', { neutralRemovalFrames: minerals.map(() => removalFrame) })[0].waypoints
    const expected = planOnStateFile(addScout, 'known')[0].waypoints
    expect(planWithRemoval(STEP)).not.toEqual(expected)
    expect(planWithRemoval(4 * STEP)).toEqual(expected)
  })

  it('differs between the same files in view everything', () => {
    const original = planOnStateFile(keepRows, 'everything')
    expect(planOnStateFile(createRandomGame(1), 'everything')).not.toEqual(original)
    expect(planOnStateFile(keepRows, 'everything', { neutralRemovalFrames: minerals.map(() => STEP) })).not.toEqual(
      original,
    )
  })
})

describe('the forecast', () => {
  function collect(units, map, frame, unit, layer) {
    const match = createMatch(units, { map, frames: 2 * NOW })
    return collectKnowledge(match, new ThreatModel(match), { frame, player: 0, unit, layer })
  }

  it('expects defenders in an unscouted main, more of them later in the game, and fewer at home', () => {
    const units = [createUnit(0, 'Command Center', HOME)]
    const getRate = (frame, [x, y]) =>
      createForecast(collect(units, TWO_START_MAP, frame, DROPSHIP, 'air')).getDamageRate(x, y, frame + 480)
    expect(getRate(NOW, ENEMY_MAIN)).toBeGreaterThan(2)
    expect(getRate(NOW, ENEMY_MAIN)).toBeGreaterThan(3 * getRate(240, ENEMY_MAIN))
    expect(getRate(NOW, ENEMY_MAIN)).toBeGreaterThan(3 * getRate(NOW, HOME))
    expect(getRate(NOW, [2800, 200])).toBeGreaterThan(0)
  })

  it('spreads a remembered enemy no farther than it can have walked', () => {
    const islands = parseAsciiMap('......##...... '.repeat(4), 4)
    const units = [createUnit(0, 'Marine', [600, 256], { death: 96 }), createUnit(1, 'Zealot', [700, 256])]
    const knowledge = collect(units, islands, 120, MARINE, 'ground')
    const getRate = (leadSeconds, x) =>
      sampleLattice(spreadKnownEnemies(knowledge, fittedModel.drift, leadSeconds).background, x, 256)
    expect(getRate(0, 190)).toBe(0)
    expect(getRate(20, 190)).toBeGreaterThan(0)
    expect(getRate(20, 1200)).toBe(0)
  })

  it('gives an uncertain enemy the chance of a hit that sampling its position gives', () => {
    const range = { left: 0, top: 0, right: 0, bottom: 0, minRange: 0, maxRange: 200 }
    const hazard = new Hazard({ range, damagePerSecond: 1, detectorRanges: null }, { radius: 200 })
    const random = createSeededRandom(1)
    const positions = Array.from({ length: 20_000 }, () => {
      const [error, angle] = [(200 * Math.log(random())) / Math.log(0.2), 2 * Math.PI * random()]
      return [error * Math.cos(angle), error * Math.sin(angle)]
    })
    for (const distance of [0, 120, 260, 400]) {
      const hitFraction = positions.filter(([x, y]) => Math.hypot(x - distance, y) <= 200).length / positions.length
      expect(Math.abs(hazard.getDamageRate(distance, 0, 0) - hitFraction)).toBeLessThan(0.03)
    }
  })
})
