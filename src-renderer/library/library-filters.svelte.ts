import { parseNames } from '../../src-main/presentation/messages/parse-names.ts'
import type { LibraryFilter, Race } from '../../src-preload/contract/index.ts'
import { formatClock } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import { formatName, getLanguage } from '../ui/format-text.ts'
import { library } from './library.svelte.ts'

const createEmptyForm = () => ({
  player: '',
  race: '' as Race | '',
  opener: '',
  result: '' as 'won' | 'lost' | '',
  matchup: '',
  map: '',
  tag: '',
  from: '',
  until: '',
  minMinutes: null as number | null,
  maxMinutes: null as number | null,
  strategy: '',
  opponentStrategy: '',
  finding: '',
  unit: '',
  unitBefore: '',
  chat: '',
})

/** These fields take names in the window's language, and the library stores English ones. */
const NAME_FIELDS = ['opener', 'strategy', 'opponentStrategy', 'unit'] as const

const parseTimestamp = (date: string, time: string): number | undefined =>
  new Date(`${date}T${time}`).getTime() || undefined

/** Formats `timestamp` as the value of a date input, in local time. Swedish dates are ISO 8601. */
const formatDateValue = (timestamp?: number): string => (timestamp ? new Date(timestamp).toLocaleDateString('sv') : '')

/** Parses `6:30`, `1:06:30`, or a number of minutes. */
function parseSeconds(text: string): number | undefined {
  const parts = /^\d+([.,]\d+|(:[0-5]\d){0,2})$/.exec(text.trim())?.[0].replace(',', '.').split(':')
  return parts?.length === 1 ? 60 * +parts[0] : parts?.reduce((sum, part) => 60 * sum + +part, 0)
}

/** The replay filters, which outlive the panel that edits them. Must be constructed inside a component. */
export class LibraryFilters {
  form = $state(createEmptyForm())

  readonly #needsTerms = $derived(getLanguage() !== 'en' && NAME_FIELDS.some((name) => this.form[name]))
  readonly #terms = createLatestRequest(
    () => (this.#needsTerms ? { pendingCount: library.pendingSummaryCount } : null),
    () => service.listSearchTerms(),
  )

  /**
   * The players that the result filter applies to. A string compares by value, so unrelated library changes do not
   * reset the list.
   */
  readonly outcomePlayerNames: string = $derived(this.form.player.trim() || library.myNames.join('\n'))

  readonly filter: LibraryFilter = $derived.by(() => {
    const { player, race, opener, result, matchup, map, tag, from, until, minMinutes, maxMinutes } = this.form
    const { strategy, opponentStrategy, finding, unit, unitBefore, chat } = this.form
    const names = this.outcomePlayerNames
    const { openerBuildings = [], strategies = [], units = [] } = this.#terms.value ?? {}
    return {
      player: player.trim(),
      race: race || undefined,
      opener: parseNames(opener.trim(), openerBuildings),
      outcome: result && names ? { result, players: names.split('\n') } : undefined,
      matchup,
      map,
      tag,
      playedFrom: parseTimestamp(from, '00:00'),
      playedUntil: parseTimestamp(until, '23:59:59.999'),
      minSeconds: minMinutes ? 60 * minMinutes : undefined,
      maxSeconds: maxMinutes ? 60 * maxMinutes : undefined,
      strategy: parseNames(strategy.trim(), strategies),
      opponentStrategy: parseNames(opponentStrategy.trim(), strategies),
      finding,
      unit: parseNames(unit.trim(), units),
      unitBeforeSeconds: unit.trim() ? parseSeconds(unitBefore) : undefined,
      chat: chat.trim(),
    }
  })

  readonly activeCount: number = $derived(Object.values(this.filter).filter(Boolean).length)

  readonly isEventSearch: boolean = $derived(
    (['strategy', 'opponentStrategy', 'finding', 'unit', 'chat'] as const).some((name) => this.filter[name]),
  )
  readonly isUnitTimeValid: boolean = $derived(
    !this.form.unitBefore.trim() || parseSeconds(this.form.unitBefore) !== undefined,
  )

  constructor() {
    // A map or tag that has left the library has no option, so it would filter without being visible.
    $effect(() => {
      const { form } = this
      if (!library.overview?.maps.includes(form.map)) form.map = ''
      if (!library.overview?.tags.includes(form.tag)) form.tag = ''
    })
  }

  /** Fills the form from a saved search. */
  applyFilter(filter: LibraryFilter): void {
    const { text, kind, outcome, playedFrom, playedUntil, minSeconds, maxSeconds, unitBeforeSeconds, ...textFields } =
      filter
    this.form = {
      ...createEmptyForm(),
      ...textFields,
      result: outcome?.result ?? '',
      from: formatDateValue(playedFrom),
      until: formatDateValue(playedUntil),
      minMinutes: minSeconds ? minSeconds / 60 : null,
      maxMinutes: maxSeconds ? maxSeconds / 60 : null,
      unitBefore: unitBeforeSeconds ? formatClock({ framesPerSecond: 1 }, unitBeforeSeconds) : '',
    }
    for (const name of NAME_FIELDS) this.form[name] = formatName(this.form[name])
  }

  readonly clear = (): void => void (this.form = createEmptyForm())
}
