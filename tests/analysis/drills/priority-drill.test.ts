import { expect, test } from 'vitest'
import { createPriorityDrill, scorePriorityDrill } from '../../../src-main/analysis/drills/priority-drill.ts'
import { PRIORITY_CHOICES } from '../../../src-main/analysis/model/notes/drill-choices.ts'
import { createPlayerContext } from '../../../src-main/analysis/review/create-review.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { createDuelMatch } from '../../support/duel-scenarios.ts'
import { getUnitType, secondsToFrames } from '../../support/matches.ts'
import { holdValue, reviewMatch } from '../../support/review-scenarios.ts'

function createProductionItem(kind, unit, startSeconds, endSeconds) {
  const [frame, endFrame] = [startSeconds, endSeconds].map((seconds) => secondsToFrames(seconds))
  return { kind, id: getUnitType(unit).id, level: 1, frame, queuedFrame: frame, endFrame, building: null }
}
const ALWAYS_WORKERS = createProductionItem('unit', 'SCV', 0, 3600)
const SUPPLY_BLOCK = {
  supplyUsed: (second) => holdValue(200, 230, 60)(second) ?? holdValue(190, 200, 56)(second),
  minerals: holdValue(210, 235, 500),
}
const LARGE_BANK = { minerals: holdValue(200, 320, 1500) }

/** Returns the drill for the finding of `kind`, in a game with the series overrides `series`. */
function createDrill(kind, series, production) {
  const match = createDuelMatch([])
  const { context, findings } = reviewMatch(match, { economies: [{ ...series, lists: { production } }] })
  const finding = findings.find((candidate) => candidate.kind === kind)
  return createPriorityDrill(createPlayerContext(context, match.players[0]), finding, findings)
}
const listPassingChoices = (drill) => PRIORITY_CHOICES.filter((choice) => scorePriorityDrill(drill, choice).score === 1)

test('a supply drill pauses before the block, once supply is short, and only building supply passes', () => {
  const drill = createDrill('supplyBlock', SUPPLY_BLOCK, [ALWAYS_WORKERS])
  expect(drill.frame).toBeGreaterThanOrEqual(secondsToFrames(190))
  expect(drill.frame).toBeLessThan(secondsToFrames(200))
  expect(listPassingChoices(drill)).toEqual(['supply'])
  expect(formatMessage(scorePriorityDrill(drill, 'scout').actual.message)).toBe('A supply block of 0:30 followed.')
})

test('a block has no drill if supply was already being built whenever it was short', () => {
  const depot = createProductionItem('building', 'Supply Depot', 185, 230)
  expect(createDrill('supplyBlock', SUPPLY_BLOCK, [ALWAYS_WORKERS, depot])).toBeNull()
})

test('a drill pauses where its mistake is the only symptom', () => {
  const drill = createDrill('unspentResources', LARGE_BANK, [createProductionItem('unit', 'SCV', 260, 280)])
  expect(drill.frame).toBeGreaterThanOrEqual(secondsToFrames(260))
  expect(listPassingChoices(drill)).toEqual(['spend'])
})

test('a second symptom is a right answer too, and a third leaves no drill', () => {
  const drill = createDrill('unspentResources', LARGE_BANK, [])
  expect(listPassingChoices(drill)).toEqual(['workers', 'spend'])
  expect(formatMessage(scorePriorityDrill(drill, 'spend').best.message)).toMatch(
    /^Spend .* “Make workers” is right too/,
  )
  expect(createDrill('unspentResources', { ...LARGE_BANK, supplyUsed: () => 58 }, [])).toBeNull()
})
