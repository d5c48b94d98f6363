// The wording of the opponent report. Every figure comes with the number of games behind it.
import { describeClock, describeUnit } from '../analysis/model/message-params.ts'
import { createMessage, type Message, type MessageParam } from '../analysis/model/message.ts'
import type { GameRules } from '../analysis/model/rules.ts'
import { APPROACH_KINDS, type Approach, type ApproachKind } from '../analysis/opponent/approaches.ts'
import type { DropPlan } from '../analysis/opponent/drop-plan.ts'
import { summarizeOpenings, type OpeningSummary } from '../analysis/opponent/opening-signs.ts'
import { DEFENSE_SECONDS, type OpponentGame } from '../analysis/opponent/opponent-game.ts'
import type { CounterWall } from '../analysis/opponent/wall-plan.ts'
import { computeMedian, groupByFrequency } from '../analysis/profile/statistics.ts'
import type { ReportSection } from './report-section.ts'

const MAX_LISTED_TYPES = 3

const describeValue = (value: MessageParam): Message => createMessage('opponent.value', { value })
const describeCountOfTotal = (count: number, total: number): Message =>
  createMessage('opponent.share', { count, total })
export const describeUnitName = ({ units }: GameRules, name: string): MessageParam =>
  describeUnit(units.find((type) => type.name === name) ?? { label: name })

export const listApproaches = (games: readonly OpponentGame[], kind: ApproachKind): Approach[] =>
  games
    .flatMap(({ approaches }) => approaches.filter((approach) => approach.kind === kind))
    .sort((a, b) => a.seconds - b.seconds)

export function createOpeningSection(games: readonly OpponentGame[]): ReportSection {
  const openings = summarizeOpenings(games)
  function createRow({ name, gameCount, sign }: OpeningSummary): Message[] {
    const cells = [
      name ? describeValue({ unit: name }) : createMessage('opponent.noOpening'),
      describeCountOfTotal(gameCount, games.length),
    ]
    if (!sign)
      return [
        ...cells,
        createMessage(openings.length > 1 ? 'opponent.noSign' : 'opponent.onlyOpening'),
        describeValue(''),
        describeValue(''),
      ]
    const { label, count, isPresent, seconds, hitCount, falseAlarmCount } = sign
    const params = { time: { clockSeconds: seconds }, count, unit: { unit: label }, units: { unit: label, count } }
    return [
      ...cells,
      createMessage(isPresent ? 'opponent.signPresent' : 'opponent.signAbsent', params),
      describeCountOfTotal(hitCount, gameCount),
      describeCountOfTotal(falseAlarmCount, games.length - gameCount),
    ]
  }
  return {
    heading: createMessage('opponent.openings'),
    paragraphs: [createMessage('opponent.openingHint')],
    table: {
      columns: [
        createMessage('opponent.opening'),
        createMessage('opponent.games'),
        createMessage('opponent.sign'),
        createMessage('opponent.hits'),
        createMessage('opponent.falseAlarms'),
      ],
      rows: openings.map(createRow),
    },
  }
}

export function createTimingSection(rules: GameRules, games: readonly OpponentGame[]): ReportSection {
  function createRow(kind: ApproachKind): Message[] {
    const approaches = listApproaches(games, kind)
    const cells = [createMessage('opponent.approach', { kind }), describeCountOfTotal(approaches.length, games.length)]
    if (approaches.length === 0) return [...cells, ...new Array<Message>(3).fill(describeValue(''))]
    const units = groupByFrequency(approaches, ({ unit }) => unit)
      .slice(0, MAX_LISTED_TYPES)
      .map((group) =>
        createMessage('opponent.unitGames', { unit: describeUnitName(rules, group[0].unit), count: group.length }),
      )
    return [
      ...cells,
      describeValue({ clockSeconds: approaches[0].seconds }),
      describeValue({ clockSeconds: computeMedian(approaches.map(({ seconds }) => seconds)) }),
      describeValue(units),
    ]
  }
  return {
    heading: createMessage('opponent.timings'),
    paragraphs: [createMessage('opponent.timingHint')],
    table: {
      columns: [
        createMessage('opponent.event'),
        createMessage('opponent.games'),
        createMessage('opponent.earliest'),
        createMessage('opponent.median'),
        createMessage('opponent.units'),
      ],
      rows: APPROACH_KINDS.map(createRow),
    },
  }
}

/** `attacks` are sorted by time. */
export function createWallSection(
  rules: GameRules,
  attacks: readonly Approach[],
  gameCount: number,
  plan: CounterWall | null,
): ReportSection {
  const heading = createMessage('opponent.wall')
  if (attacks.length === 0) return { heading, paragraphs: [createMessage('opponent.noAttack', { gameCount })] }
  const [{ unit, seconds }] = attacks
  const attack = createMessage('opponent.earliestAttack', {
    gameCount,
    unit: describeUnitName(rules, unit),
    time: { clockSeconds: seconds },
  })
  if (!plan) return { heading, paragraphs: [attack, createMessage('opponent.noWall')] }
  const { wall, place, marginSeconds } = plan
  const completedSeconds = wall.timing.completed / rules.framesPerSecond
  return {
    heading,
    paragraphs: [
      attack,
      createMessage(marginSeconds >= 0 ? 'opponent.wallInTime' : 'opponent.wallTooLate', {
        kind: wall.kind,
        place,
        time: { clockSeconds: completedSeconds },
        seconds: Math.round(Math.abs(marginSeconds)),
        count: attacks.filter((other) => other.seconds >= completedSeconds).length,
        total: attacks.length,
      }),
    ],
    table: {
      columns: [createMessage('opponent.buildOrder'), createMessage('opponent.begins'), createMessage('opponent.ends')],
      rows: wall.timing.buildOrder.map(({ type, begins, ends }) =>
        [describeUnit(rules.units[type]), describeClock(rules, begins), describeClock(rules, ends)].map(describeValue),
      ),
    },
  }
}

export function createDropSection(rules: GameRules, plan: DropPlan | null): ReportSection {
  const [heading, time] = [createMessage('opponent.drop'), { clockSeconds: DEFENSE_SECONDS }]
  if (!plan) return { heading, paragraphs: [createMessage('opponent.noDrop', { time })] }
  const { transport, route, defenses, gameCount, survivalCount, directSurvivalCount } = plan
  return {
    heading,
    paragraphs: [
      createMessage('opponent.dropRoute', {
        unit: describeUnit(rules.units[transport]),
        seconds: Math.round(route.frames / rules.framesPerSecond),
        hitPoints: Math.round(route.exposure),
        time,
        defenseCount: defenses.length,
      }),
      createMessage('opponent.dropSurvival', { survivalCount, directSurvivalCount, gameCount }),
    ],
  }
}
