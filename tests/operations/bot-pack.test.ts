import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { encodeNpy } from '../../src-main/exports/encoding/npy.ts'
import { computeInfluenceField, computeThreatField } from '../../src-main/operations/fields.ts'
import { NOOP_JOB_CONTEXT } from '../../src-main/operations/job-context.ts'
import { buildBotPack } from '../../src-main/operations/pack/bot-pack.ts'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'

test("a pack holds the screen's view, unit and what-if enemies, and the other player does not face them", async () => {
  const analysis = new GameAnalysis(readFileSync(SAMPLE_REPLAY_PATH))
  const [player, otherPlayer] = analysis.info.players
  const [unit, turret] = ['wraith', 'turret'].map((name) => findUnitType(analysis.rules, name).id)
  const viewpoint = {
    frame: 7200,
    player: player.slot,
    view: 'known',
    whatIf: [{ type: turret, position: player.start }],
  }
  const request = { screen: { viewpoint, unit }, units: [], walls: false }
  const { pack } = await buildBotPack(analysis, request, NOOP_JOB_CONTEXT)
  const getContent = ({ slot }, name) => pack.find(({ path }) => path === `frames/7200/player-${slot}/${name}`).content

  const { values, width, height } = computeThreatField(analysis, { ...viewpoint, layer: 'air', unit })
  expect(Buffer.compare(getContent(player, 'threat-air.npy'), encodeNpy(values, [height, width]))).toBe(0)
  const influence = computeInfluenceField(analysis, { ...viewpoint, layer: 'general' })
  const influenceBytes = encodeNpy(influence.values, [influence.height, influence.width])
  expect(Buffer.compare(getContent(player, 'influence-general.npy'), influenceBytes)).toBe(0)
  const { view, whatIf, routes } = JSON.parse(getContent(player, 'routes.json'))
  expect([view, whatIf]).toEqual(['known', [{ type: 'Terran_Missile_Turret', position: player.start }]])
  expect(routes[0]).toMatchObject({
    unit: 'Terran_Wraith',
    enemies: expect.arrayContaining([expect.objectContaining({ whatIf: true })]),
  })
  expect(JSON.parse(getContent(otherPlayer, 'routes.json'))).toMatchObject({ view: 'known', whatIf: [] })
})
