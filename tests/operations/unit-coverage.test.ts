import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { formatStateFileLines } from '../../src-main/analysis/tracking/format-state-file.ts'
import { createThreatReport } from '../../src-main/exports/reports/field-report.ts'
import { formatRouteSummary } from '../../src-main/hosts/cli/format-route.ts'
import { computeInfluenceField, computeThreatField } from '../../src-main/operations/fields.ts'
import { getFrameView } from '../../src-main/operations/frame-view.ts'
import { resolveRouteQuery } from '../../src-main/operations/requests/resolve-request.ts'
import { exportRoute, planRoute } from '../../src-main/operations/routes.ts'
import { formatOverlayValue } from '../../src-main/presentation/color-scales/overlay-tints.ts'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { hasSharedData, readSharedFile } from '../support/shared-data.ts'

const bytes = readFileSync(SAMPLE_REPLAY_PATH)
const { info, rules, terrain, reconstruction } = new GameAnalysis(bytes)
const [player, enemy] = info.players.map(({ slot }) => slot)
const [from, to] = info.players.map(({ start }) => start)
const [header, ...frameLines] = [
  ...formatStateFileLines(reconstruction.tracks, { rules, map: terrain.map, players: info.players }, 240),
].map((line) => JSON.parse(line))

function openWithStates(lines) {
  const analysis = new GameAnalysis(bytes, { terrain, reconstruction })
  analysis.applyStateFile([header, ...lines].map((line) => JSON.stringify(line)).join('\n'))
  return analysis
}

const FRAME = 7200
const viewpoint = { frame: FRAME, player }
const query = { from, to, unit: findUnitType(rules, 'dropship').id, viewpoint }
const withoutEnemy = frameLines.map(({ frame, units }) => ({ frame, units: units.filter((row) => row[1] !== enemy) }))
const uncoveredFrameCases = [
  ['ends early', frameLines.filter(({ frame }) => frame <= 2400), /ends at/],
  ['starts late', frameLines.filter(({ frame }) => frame > FRAME), /no lines for frames 0 to/],
  ['skips a minute', frameLines.filter(({ frame }) => Math.abs(frame - FRAME) > 720), /no lines for frames 6241 to/],
]

describe.each([...uncoveredFrameCases, ['lacks the enemy', withoutEnemy, /has no units of/]])(
  'a state file that %s',
  (_, lines, reason) => {
    const analysis = openWithStates(lines)

    test('makes the exposure of a route unknown', () => {
      const report = JSON.parse(exportRoute(analysis, { query }))
      expect(report).toMatchObject({ exposure: null, unknown: [expect.stringMatching(reason)] })
      expect(report.danger).not.toContain(0)
      expect(formatRouteSummary(analysis, planRoute(analysis, query))).toMatch(/damage unknown/)
    })

    test('leaves no 0 in a grid or in the readout of an overlay', () => {
      const threat = computeThreatField(analysis, { ...viewpoint, layer: 'ground' })
      const { values } = createThreatReport(analysis, { ...viewpoint, layer: 'ground' }, threat)
      expect([values.includes(0), values.includes(null)]).toEqual([false, true])
      expect(computeInfluenceField(analysis, { ...viewpoint, layer: 'general' }).values.every(Number.isNaN)).toBe(true)
      for (const kind of ['threat', 'influence']) {
        const { overlay } = getFrameView(analysis, { viewpoint, overlay: { kind, layer: 'ground' } })
        expect(formatOverlayValue(overlay, from)).toBe('Unknown here')
      }
    })
  },
)

test.each(uncoveredFrameCases)('a requested time is refused if the state file %s', (_, lines, reason) => {
  const input = { from, to, unit: 'dropship', at: { text: `${FRAME}`, frame: FRAME }, player: `${player}` }
  expect(() => resolveRouteQuery(openWithStates(lines), input)).toThrow(reason)
})

test('a result that needs only known units stays a number', () => {
  expect(JSON.parse(exportRoute(openWithStates(frameLines), { query }))).toMatchObject({
    exposure: expect.any(Number),
    unknown: [],
  })
  const analysis = openWithStates(withoutEnemy)
  expect(planRoute(analysis, { ...query, viewpoint: { frame: FRAME, player: enemy } }).gaps).toEqual([])
  // What a player has seen depends on their own units.
  const knownViewpoint = { frame: FRAME, player: enemy, view: 'known' }
  expect(planRoute(analysis, { ...query, viewpoint: knownViewpoint }).gaps).toHaveLength(1)
})

test('an exported route holds its via points, zones, settings and what-if enemies, marked as such', () => {
  const analysis = openWithStates(frameLines)
  const via = [terrain.bases.find(({ start }) => !start).position]
  const whatIf = [{ type: findUnitType(rules, 'turret').id, position: [from[0] + 40, from[1]] }]
  const doNotEnter = [{ center: [40, 40], radius: 30 }]
  const report = JSON.parse(
    exportRoute(analysis, { query: { ...query, via, doNotEnter, caution: 2, viewpoint: { ...viewpoint, whatIf } } }),
  )
  expect(report).toMatchObject({
    via,
    keepOut: doNotEnter,
    whatIf: [{ type: 'Terran_Missile_Turret', position: whatIf[0].position }],
    options: { caution: 2 },
  })
  const placedEnemies = report.enemies.filter((item) => item.whatIf)
  expect(placedEnemies.map(({ position }) => position)).toEqual([whatIf[0].position])
})

test("a state file keeps the replay's economy", () => {
  expect(openWithStates(frameLines).reconstruction.economy.players).toHaveLength(2)
})

test("enemies given without a player replace the game's buildings", () => {
  const viewpoint = { frame: 0, player: null, whatIf: [{ type: findUnitType(rules, 'marine').id, position: [20, 20] }] }
  const route = planRoute(openWithStates(frameLines), { from, to, unit: findUnitType(rules, 'scv').id, viewpoint })
  expect([route.movedFrom, route.movedTo]).toEqual([null, null])
})

test.skipIf(!hasSharedData)("a computer player's army is unknown, and so marked in a state file", () => {
  const analysis = new GameAnalysis(readSharedFile('broodwar/replays/0c6410de7493.rep'))
  const { true: computers, false: humans } = Object.groupBy(analysis.info.players, ({ computer }) => computer)
  const threat = computeThreatField(analysis, { frame: 2000, player: humans[0].slot, layer: 'ground' })
  expect([threat.gaps[0].code, threat.values.includes(0)]).toEqual(['untracked.computerPlayer', false])
  const { match } = analysis
  const [headerLine] = formatStateFileLines(match.tracks, { ...match, map: match.terrain.map }, 48)
  expect(JSON.parse(headerLine).unknownSlots).toEqual(computers.map(({ slot }) => slot))
})
