// What is most urgent: the game pauses during a macro or scouting mistake, and the answer names what to do next.
import { findSampleIndex, isInRange, listQueuedProduction, MAX_SUPPLY, type FrameRange } from '../economy/economy.ts'
import type { Frame } from '../grid/coordinates.ts'
import { createMessage, joinSentences, type Message } from '../model/message.ts'
import { PRIORITY_CHOICES, type PriorityChoice } from '../model/notes/drill-choices.ts'
import type { DrillOfKind } from '../model/notes/drill-schemas.ts'
import type { UnitType } from '../model/rules.ts'
import type { Finding, FindingKind } from '../review/finding.ts'
import { getDurationSeconds, listRangeFrames } from '../review/findings/economy/sample-ranges.ts'
import { getUnspentThreshold } from '../review/findings/economy/spending-findings.ts'
import { getRaceTypes } from '../review/findings/race-types.ts'
import type { PlayerContext } from '../review/findings/review-context.ts'
import { secondsToFrames } from '../review/samples.ts'
import type { DrillResult } from './drill-result.ts'

type PriorityDrill = DrillOfKind<'priority'>

const CHOICE_BY_KIND: Partial<Record<FindingKind, PriorityChoice>> = {
  workerProduction: 'workers',
  supplyBlock: 'supply',
  unspentResources: 'spend',
  idleProduction: 'spend',
  lateExpansion: 'expand',
  lateUpgrades: 'upgrade',
  scouting: 'scout',
}
/** A player can check these at a glance, so each is right whenever its symptom shows, even without a finding. */
const ROUTINE_CHOICES: readonly PriorityChoice[] = ['workers', 'supply', 'spend']
/** With more right answers, a guess would pass too often. */
const MAX_RIGHT_CHOICE_COUNT = 2
/** Supply is short when no more is free than the larger of these. */
const SHORT_SUPPLY = { count: 3, capFraction: 0.12 }
/** The game pauses at most this long after the scout should have left. */
const MAX_SCOUT_DELAY_SECONDS = 10
const PAUSE_STEP_SECONDS = 2

/** Whether the player's bank, supply and production at `frame` show that `choice` is needed and not under way. */
function hasSymptom(context: PlayerContext, choice: PriorityChoice, frame: Frame): boolean {
  const { match, economy, player, own } = context
  const { worker, supplyProvider, townHall } = getRaceTypes(match.rules, player.race)
  const index = findSampleIndex(economy, frame)
  const [minerals, supplyUsed, supplyCap] = (['minerals', 'supplyUsed', 'supplyCap'] as const).map(
    (name) => own.series[name].values[index],
  )
  const production = listQueuedProduction(own, frame)
  const isProducing = (type: UnitType): boolean =>
    production.some(({ kind, id }) => (kind === 'unit' || kind === 'building') && id === type.id)
  switch (choice) {
    case 'workers':
      return !isProducing(worker)
    case 'supply':
      return (
        supplyCap < MAX_SUPPLY &&
        supplyCap - supplyUsed <= Math.max(SHORT_SUPPLY.count, SHORT_SUPPLY.capFraction * supplyCap) &&
        !isProducing(supplyProvider)
      )
    case 'spend':
      return minerals >= getUnspentThreshold(context, index)
    case 'expand':
      return !isProducing(townHall)
    case 'upgrade':
      return production.every(({ kind }) => kind !== 'upgrade')
    case 'scout':
      return true
  }
}

/** Returns the range in which acting would have avoided or ended `finding`. */
function getActionRange({ match, player }: PlayerContext, { kind, frame, endFrame }: Finding): FrameRange {
  if (kind === 'scouting') return { frame, endFrame: frame + secondsToFrames(match, MAX_SCOUT_DELAY_SECONDS) }
  if (kind !== 'supplyBlock') return { frame, endFrame }
  // During the block itself, the window highlights the supply.
  const { buildFrames } = getRaceTypes(match.rules, player.race).supplyProvider
  return { frame: Math.max(0, frame - buildFrames), endFrame: frame }
}

/**
 * Returns a drill for `finding`, paused at the first frame with the fewest right answers. `findings` are all of the
 * player's. Returns null for another kind of mistake, or if no frame shows its symptom and few others.
 */
export function createPriorityDrill(
  context: PlayerContext,
  finding: Finding,
  findings: readonly Finding[],
): PriorityDrill | null {
  const mainChoice = CHOICE_BY_KIND[finding.kind]
  if (!mainChoice) return null
  const hasFinding = (choice: PriorityChoice, frame: Frame): boolean =>
    findings.some((other) => CHOICE_BY_KIND[other.kind] === choice && isInRange(getActionRange(context, other), frame))
  const isRight = (choice: PriorityChoice, frame: Frame): boolean =>
    hasFinding(choice, frame) || (ROUTINE_CHOICES.includes(choice) && hasSymptom(context, choice, frame))
  const pause = listRangeFrames(context, getActionRange(context, finding), PAUSE_STEP_SECONDS)
    // Idle buildings show in the production, whatever the bank.
    .filter((frame) => finding.kind === 'idleProduction' || hasSymptom(context, mainChoice, frame))
    .map((frame) => ({
      frame,
      otherChoices: PRIORITY_CHOICES.filter((choice) => choice !== mainChoice && isRight(choice, frame)),
    }))
    .sort((a, b) => a.otherChoices.length - b.otherChoices.length)
    .at(0)
  if (!pause || pause.otherChoices.length >= MAX_RIGHT_CHOICE_COUNT) return null
  return {
    id: `priority-${finding.player}-${pause.frame}`,
    kind: 'priority',
    frame: pause.frame,
    player: finding.player,
    rightChoices: [mainChoice, ...pause.otherChoices],
    seconds: Math.round(getDurationSeconds(context, finding)),
  }
}

export function scorePriorityDrill({ rightChoices, seconds }: PriorityDrill, choice: PriorityChoice): DrillResult {
  const [mainChoice, ...otherChoices] = rightChoices
  const describeChoice = (name: PriorityChoice): Message => createMessage('drill.priorityChoice', { choice: name })
  return {
    score: +rightChoices.includes(choice),
    answer: { message: describeChoice(choice) },
    actual: {
      message: createMessage('drill.priorityActual', { choice: mainChoice, duration: { clockSeconds: seconds } }),
    },
    best: {
      message: joinSentences(
        createMessage('drill.priorityBest', { choice: mainChoice }),
        ...otherChoices.map((other) => createMessage('drill.priorityAlsoRight', { choice: describeChoice(other) })),
      ),
    },
  }
}
