import { expect, test } from 'vitest'
import { addLikelyKillers } from '../../../src-main/analysis/tracking/likely-killers.ts'
import { NO_UNIT } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { createMatch, createUnit } from '../../support/matches.ts'

function findKiller(victimType, otherUnits) {
  const { tracks, rules, players } = createMatch(
    [createUnit(0, victimType, [900, 900], { death: 500 }), ...otherUnits],
    {
      players: [{}, {}, { team: 0 }],
    },
  )
  return addLikelyKillers(tracks, rules, players).killer[0]
}

test('the killer is an enemy in range whose weapon can hit the victim', () => {
  const units = [
    createUnit(2, 'goliath', [910, 900]),
    createUnit(1, 'zealot', [900, 910]),
    createUnit(1, 'goliath', [1300, 900]),
    createUnit(1, 'marine', [800, 900]),
  ]
  expect(findKiller('wraith', units)).toBe(4)
})

test('a unit that died earlier or is created later is not the killer', () => {
  const units = [
    createUnit(1, 'marine', [880, 900], { death: 300 }),
    createUnit(1, 'marine', [880, 900], { birthFrame: 600 }),
  ]
  expect(findKiller('wraith', units)).toBe(NO_UNIT)
})

test('a unit that dies in the same frame can be the killer', () => {
  expect(findKiller('wraith', [createUnit(1, 'scourge', [895, 900], { death: 500 })])).toBe(1)
})
