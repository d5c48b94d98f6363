import { describe, expect, it } from 'vitest'
import { findUnitType } from '../../../src-main/analysis/model/unit-types.ts'
import { describeBaseClockPosition, describeLocation } from '../../../src-main/analysis/review/locations.ts'
import { describeUnitCount, describeForce } from '../../../src-main/analysis/review/describe-units.ts'
import { getUnitValue } from '../../../src-main/analysis/model/unit-value.ts'
import { STARCRAFT_2 } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { createUnit, getUnitType } from '../../support/matches.ts'
import { createDuelMatch } from '../../support/duel-scenarios.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'

it.each([
  [{ SCV: 1 }, 'an SCV'],
  [{ archon: 1, zealot: 1 }, 'an Archon and a Zealot'],
  [{ dragoon: 12, observer: 1 }, '12 Dragoons'],
  [{ 'Sunken Colony': 2, nexus: 2 }, '2 Nexuses and 2 Sunken Colonies'],
  [{ 'High Templar': 3, scourge: 4 }, '3 High Templar and 4 Scourge'],
  [{ Terran_Siege_Tank_Siege_Mode: 2, Terran_Siege_Tank_Tank_Mode: 1 }, '3 Siege Tanks'],
  [{ marine: 3, medic: 1, goliath: 4, vulture: 6 }, '4 Goliaths, 6 Vultures and 3 Marines'],
])('describeForce formats %o as "%s"', (counts, expected) => {
  const types = Object.entries(counts).flatMap(([name, count]) => Array(count).fill(getUnitType(name).id))
  expect(formatMessage(describeForce(createDuelMatch([]), types))).toBe(expected)
})

it.each([
  [[500, 300], "in Ann's main"],
  [[300, 900], "at Ann's natural"],
  [[900, 900], "outside Ann's natural"],
  [[2240, 250], "at Ann's third"],
  [[320, 2800], "at Ann's 7 o'clock base"],
  [[2700, 2800], 'in their main'],
  [[1500, 1600], 'in the middle'],
  [[100, 1800], "near 9 o'clock"],
])('describeLocation formats %j as "%s" with Bob as the subject', (point, expected) => {
  const townHalls = [
    [224, 816],
    [2240, 176],
    [320, 2864],
  ].map((position, index) => createUnit(0, 'nexus', position, { birthFrame: index + 1 }))
  expect(formatMessage(describeLocation(createDuelMatch(townHalls), point, 100, 1).phrase)).toBe(expected)
})

it('adds "inner" to the base nearer the center when two share a clock position', () => {
  const match = createDuelMatch([])
  const bases = [2900, 2400].map((x, id) => ({ id, position: [x, 1536] }))
  const matchWithTwoBases = { ...match, terrain: { ...match.terrain, bases, starts: [] } }
  expect(bases.map((base) => formatMessage(describeBaseClockPosition(matchWithTwoBases, base)))).toEqual([
    "3 o'clock",
    "inner 3 o'clock",
  ])
})

describe('in StarCraft II', () => {
  const match = { rules: STARCRAFT_2 }
  const getStarCraft2Type = (name) => findUnitType(STARCRAFT_2, name)

  it.each([
    ['Zergling', 25],
    ['Baneling', 25 + 50],
    ['Ravager', 100 + 100],
    ['Orbital Command', 400 + 150],
  ])('the value of %s is %i, counting its morph source once', (name, expected) => {
    expect(getUnitValue(match, getStarCraft2Type(name))).toBe(expected)
  })

  it('pluralizes Planetary Fortress as Planetary Fortresses', () => {
    expect(formatMessage(describeUnitCount(getStarCraft2Type('Planetary Fortress'), 2))).toBe('2 Planetary Fortresses')
  })
})
