import { describe, expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { InputError } from '../../../src-main/analysis/input-error.ts'
import { InfluenceModel } from '../../../src-main/analysis/threat/influence-model.ts'
import { createBlankMap, parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit, secondsToFrames, getUnitType, createUpgrade } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'

const getTileCenter = (x, y) => [x * 32 + 16, y * 32 + 16]
const OPEN_MAP = createBlankMap(41, 41)

function createInfluenceSampler(units, query = {}, options = {}) {
  const model = new InfluenceModel(createMatch(units, { map: OPEN_MAP, ...options }))
  const field = model.computeField({
    frame: 0,
    player: 0,
    layer: 'ground',
    decay: 0.4,
    ...query,
  })
  return Object.assign((x, y) => field.values[y * field.width + x], { field, model })
}

describe('strength', () => {
  const getSelfInfluence = (type, { state = {}, layer = 'ground', upgrades = [] } = {}) =>
    createInfluenceSampler([createUnit(0, type, getTileCenter(20, 20), state)], { layer }, { upgrades })(20, 20)
  const getExpectedStrength = (damage, cooldown, hitPoints) =>
    Math.sqrt((damage / cooldown) * BROOD_WAR.framesPerSecond * hitPoints)

  it("equals sqrt(damage per second × (hit points + shields)) on the unit's own tile", () => {
    expect(getSelfInfluence('zealot')).toBeCloseTo(getExpectedStrength(16, 22, 160), 3)
  })

  it('decreases with lost health and increases with upgrades', () => {
    expect(getSelfInfluence('marine', { state: { health: 0.2 } })).toBeCloseTo(getExpectedStrength(6, 15, 8), 3)
    expect(getSelfInfluence('marine', { upgrades: [createUpgrade(0, 'Terran_Infantry_Weapons')] })).toBeCloseTo(
      getExpectedStrength(7, 15, 40),
      3,
    )
  })

  it("uses the layer's weapon, and the stronger weapon on the general layer", () => {
    const getInfluenceByLayer = (type) =>
      ['ground', 'air', 'general'].map((layer) => Math.round(getSelfInfluence(type, { layer })))
    const [ground, air] = [getExpectedStrength(12, 22, 125), getExpectedStrength(20, 22, 125)].map(Math.round)
    expect(getInfluenceByLayer('goliath')).toEqual([ground, air, air])
    expect(
      getInfluenceByLayer('zealot')[1] +
        getInfluenceByLayer('corsair')[0] +
        getSelfInfluence('Photon Cannon', { state: { flags: 0 } }),
    ).toBe(0)
  })

  it('is positive for the player and allies, and negative for enemies', () => {
    const units = [0, 1, 2].map((slot) => createUnit(slot, 'marine', getTileCenter(5 + 15 * slot, 20)))
    const getSigns = (player) => {
      const sampleInfluence = createInfluenceSampler(units, { player }, { players: [{}, {}, { team: 0 }] })
      return [5, 20, 35].map((x) => Math.sign(sampleInfluence(x, 20)))
    }
    expect(getSigns(0)).toEqual([1, -1, 1])
    expect(getSigns(1)).toEqual([-1, 1, -1])
  })
})

describe('propagation', () => {
  it.each([0.15, 0.5])('decays by %f per tile along a corridor', (decay) => {
    const map = parseAsciiMap(['#', '.', '#'].map((symbol) => symbol.repeat(80)).join(' '))
    const sampleInfluence = createInfluenceSampler([createUnit(0, 'marine', getTileCenter(2, 1))], { decay }, { map })
    expect(sampleInfluence(11, 1) / sampleInfluence(10, 1)).toBeCloseTo(1 - decay, 4)
  })

  it('propagates around a cliff on the ground layer and across it on the air layer', () => {
    const map = parseAsciiMap('..#.. ..#.. ..#.. ..#.. .....', 2)
    const createCliffSampler = (type, layer) =>
      createInfluenceSampler([createUnit(0, type, getTileCenter(3, 0))], { layer }, { map })
    const [sampleGround, sampleAir] = [createCliffSampler('marine', 'ground'), createCliffSampler('marine', 'air')]
    expect(sampleGround(4, 0)).toBe(0)
    expect(sampleGround(6, 0)).toBeGreaterThan(0)
    expect(sampleGround(6, 0)).toBeLessThan(sampleGround(6, 8))
    expect(sampleAir(6, 0)).toBeGreaterThan(sampleAir(6, 8))
    expect([
      createCliffSampler('marine', 'general')(4, 0),
      Math.sign(createCliffSampler('wraith', 'general')(4, 0)),
    ]).toEqual([0, 1])
  })

  it('is 0 on a disconnected island', () => {
    const sampleInfluence = createInfluenceSampler(
      [createUnit(0, 'marine', getTileCenter(0, 0))],
      {},
      { map: parseAsciiMap('.#.', 4) },
    )
    expect(sampleInfluence(8, 0)).toBe(0)
  })
})

describe('momentum', () => {
  const movingUnits = [
    createUnit(0, 'zealot', getTileCenter(2, 20), {
      keyframes: [{ frame: secondsToFrames(12), position: getTileCenter(38, 20) }],
    }),
  ]
  const getHistoryRatio = (momentum) => {
    const sampleInfluence = createInfluenceSampler(movingUnits, { frame: secondsToFrames(12), momentum })
    return sampleInfluence(14, 20) / sampleInfluence(38, 20)
  }

  it('retains influence at past positions with momentum near 1 and none with momentum 0', () => {
    expect(getHistoryRatio(0)).toBeLessThan(1e-4)
    expect(getHistoryRatio(0.5)).toBeLessThan(0.05)
    expect(getHistoryRatio(0.95)).toBeGreaterThan(0.5)
  })
})

/**
 * Reference solver: Gauss-Seidel relaxation, which repeatedly recomputes each tile from its source and its open
 * neighbors.
 */
function solveByRelaxation(sources, isOpen, width, loss) {
  const neighbors = sources.map((_, tile) =>
    [tile % width > 0 && tile - 1, (tile + 1) % width > 0 && tile + 1, tile - width, tile + width].filter(
      (neighbor) => neighbor !== false && isOpen[tile] && isOpen[neighbor],
    ),
  )
  const values = sources.map(() => 0)
  for (let iteration = 0; iteration < 150; iteration++)
    neighbors.forEach((tileNeighbors, tile) => {
      values[tile] =
        tileNeighbors.reduce((sum, neighbor) => sum + values[neighbor], sources[tile]) / (loss + tileNeighbors.length)
    })
  return values
}

describe('compared with the iterative reference solver', () => {
  const [width, height, stepFrames, lastSecond] = [12, 9, 24, 14]

  it.each([
    [1, 'ground', 0.35, 0],
    [2, 'ground', 0.5, 0.5],
    [3, 'air', 0.4, 0.8],
    [4, 'general', 0.6, 0.95],
  ])(
    'seed %i gives the same %s field at decay %f and momentum %f, in any query order',
    (seed, layer, decay, momentum) => {
      const random = createSeededRandom(seed)
      const pickRandom = (items) => items[Math.floor(random() * items.length)]
      const isOpen = Array.from({ length: width * height }, () => random() > 0.25)
      const asciiMap = isOpen.map((open, tile) => (open ? '.' : '#') + ((tile + 1) % width ? '' : ' ')).join('')
      const openTiles = [...isOpen.keys()].filter((tile) => isOpen[tile])
      const marines = Array.from({ length: 6 }, (_, index) => ({
        owner: index % 2,
        deathSecond: 3 + Math.floor(random() * 20),
        tiles: Array.from({ length: lastSecond + 1 }, () => pickRandom(openTiles)),
      }))
      const units = marines.map(({ owner, deathSecond, tiles }) => {
        const keyframes = tiles.map((tile, second) => ({
          frame: second * stepFrames,
          position: getTileCenter(tile % width, (tile / width) | 0),
        }))
        return createUnit(owner, 'marine', keyframes[0].position, {
          death: deathSecond * stepFrames,
          keyframes: keyframes.slice(1),
        })
      })

      const loss = decay ** 2 / (1 - decay)
      const unitSource = Array.from({ length: 31 * 31 }, (_, tile) => Number(tile === 480))
      const selfInfluence = solveByRelaxation(unitSource, Array(31 * 31).fill(true), 31, loss)[480]
      const sourceStrength = Math.sqrt((6 / 15) * BROOD_WAR.framesPerSecond * getUnitType('marine').hp) / selfInfluence
      const expectedFields = []
      for (let second = 0; second <= lastSecond; second++) {
        const sources = isOpen.map(() => 0)
        for (const { owner, deathSecond, tiles } of marines)
          if (second < deathSecond) sources[tiles[second]] += owner ? -sourceStrength : sourceStrength
        const currentField = solveByRelaxation(sources, layer === 'air' ? isOpen.map(() => true) : isOpen, width, loss)
        expectedFields.push(
          currentField.map(
            (value, tile) => momentum * (expectedFields.at(-1)?.[tile] ?? value) + (1 - momentum) * value,
          ),
        )
      }

      const match = createMatch(units, { map: parseAsciiMap(asciiMap) })
      const model = new InfluenceModel(match)
      for (let iteration = 0; iteration < 20; iteration++) {
        const second = pickRandom([...expectedFields.keys()])
        const query = { frame: second * stepFrames, player: 0, layer, decay, momentum }
        model.computeField({ ...query, frame: Math.floor(random() * 400), player: 1, decay: pickRandom([decay, 0.2]) })
        const { values } = model.computeField(query)
        expect(Math.max(...expectedFields[second].map((value, tile) => Math.abs(value - values[tile])))).toBeLessThan(
          0.1,
        )
        expect(values).toEqual(new InfluenceModel(match).computeField(query).values)
      }
    },
  )
})

describe('the front line', () => {
  const computeFrontLinePoints = (enemyCount) => {
    const units = [
      createUnit(0, 'marine', getTileCenter(10, 20)),
      ...Array(enemyCount).fill(createUnit(1, 'marine', getTileCenter(29, 20))),
    ]
    const coordinates = createInfluenceSampler(
      units,
      { decay: 0.3 },
      { map: createBlankMap(40, 41) },
    ).model.computeFrontLine()
    return {
      xs: coordinates.filter((_, index) => index % 2 === 0),
      ys: coordinates.filter((_, index) => index % 2 === 1),
    }
  }

  it('spans the map midway between equal forces', () => {
    const { xs, ys } = computeFrontLinePoints(1)
    expect(xs.every((x) => Math.abs(x - 640) < 0.01)).toBe(true)
    expect([Math.min(...ys), Math.max(...ys)]).toEqual([16, 40 * 32 + 16])
  })

  it('shifts toward the weaker side and is empty when only one side has units', () => {
    expect(Math.max(...computeFrontLinePoints(8).xs)).toBeLessThan(600)
    expect(computeFrontLinePoints(0).xs).toHaveLength(0)
  })

  it("does not outline a cliff controlled by one side's air units within the other side's territory", () => {
    const map = parseAsciiMap('.......... .#........ ..........', 4)
    const [marines, wraith] = [
      createUnit(0, 'marine', getTileCenter(2, 6)),
      createUnit(1, 'wraith', getTileCenter(37, 6)),
    ]
    const sampleGeneral = createInfluenceSampler([marines, wraith], { layer: 'general', decay: 0.15 }, { map })
    expect([sampleGeneral(3, 6) > 0, sampleGeneral(4, 6) < 0]).toEqual([true, true])
    const xs = sampleGeneral.model.computeFrontLine().filter((_, index) => index % 2 === 0)
    expect(xs.length).toBeGreaterThan(0)
    expect(Math.min(...xs)).toBeGreaterThan(10 * 32)
  })

  it('crosses cliffs between two groups of air units', () => {
    const map = parseAsciiMap('.......... ....##.... ..........', 4)
    const airUnits = [createUnit(0, 'wraith', getTileCenter(2, 6)), createUnit(1, 'wraith', getTileCenter(37, 6))]
    expect(createInfluenceSampler(airUnits, { layer: 'general' }, { map }).model.computeFrontLine()).toHaveLength(
      11 * 4,
    )
  })
})

it.each([{ decay: 0 }, { decay: 1 }, { decay: NaN }, { momentum: 1 }, { momentum: -0.1 }])(
  'throws an InputError for %o',
  (query) => {
    expect(() => createInfluenceSampler([], query)).toThrow(InputError)
  },
)
