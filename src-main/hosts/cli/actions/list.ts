import { getGameRules } from '../../../analysis/games/registry.ts'
import { createInputError } from '../../../analysis/input-error.ts'
import { formatClock } from '../../../analysis/model/clock.ts'
import type { Installation } from '../../../installation.ts'
import type { EventHit, LibraryFilter, LibraryPage } from '../../../library/library-entry.ts'
import type { Library } from '../../../library/library.ts'
import { hasEventConditions, listUnitLabels } from '../../../library/summaries/event-search.ts'
import { formatMessage, formatText } from '../../../presentation/messages/format-message.ts'
import { formatReplayInfo } from '../../../presentation/messages/format-replay-info.ts'
import type { CommonOptions } from '../commands/options.ts'
import { runWithLibrary } from '../open-library.ts'
import { formatTable, printJson, printLines, printWarning } from '../terminal.ts'
import { refreshLibraryInfos, summarizeGames } from '../update-library.ts'
import { formatPlayedDate } from './info.ts'

interface ListOptions extends CommonOptions, LibraryFilter {
  readonly before?: number
  readonly save?: string
  readonly saved?: string
  readonly limit?: number
}

const MAX_SUGGESTIONS = 8

const formatHitTime = ({ seconds }: EventHit): string => formatMessage({ clockSeconds: seconds }).padStart(6)

function toTableRow({ info, matchup, fileName, eventHit }: LibraryPage['entries'][number]): string[] {
  const participants = info.players.filter(({ observer }) => !observer)
  const teams = [...Map.groupBy(participants, ({ team }) => team).values()]
  const durationText = info.kind === 'map' ? '' : formatClock(getGameRules(info), info.frames).padStart(6)
  const names = teams.map((team) => team.map(({ name }) => name).join(', ')).join(' v ')
  const players = names.length > 40 ? `${names.slice(0, 39)}…` : names
  const hitColumn = eventHit ? [formatHitTime(eventHit)] : []
  return [formatPlayedDate(info), durationText, ...hitColumn, matchup || 'map', info.map.name, players, fileName]
}

function buildFilter({ savedSearches }: Library, words: readonly string[], options: ListOptions): LibraryFilter {
  const { player, opener, matchup, tag, strategy, opponentStrategy, finding, unit, before, chat, saved } = options
  const searches = savedSearches.listSearches()
  const savedSearch = searches.find(({ name }) => name === saved?.trim())
  if (saved !== undefined && !savedSearch)
    throw createInputError('library.unknownSearch', {
      name: saved,
      names: searches.map(({ name }) => name),
      count: searches.length,
    })
  const text = words.join(' ') || undefined
  const fields = {
    text,
    player,
    opener,
    matchup,
    tag,
    strategy,
    opponentStrategy,
    finding,
    unit,
    unitBeforeSeconds: before,
    chat,
  }
  return {
    ...savedSearch?.filter,
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
  }
}

/** Computes the pending summaries of the games that match the other conditions of `filter`. */
async function prepareEventSearch(installation: Installation, library: Library, filter: LibraryFilter): Promise<void> {
  const { strategy, opponentStrategy, finding, unit, chat, ...otherConditions } = filter
  await refreshLibraryInfos(installation, library)
  await summarizeGames(installation, library, () =>
    library.replays.search(otherConditions, 0, Number.MAX_SAFE_INTEGER).entries.map(({ id }) => id),
  )
}

/** Warns of each name in `filter` that no analysed game has, and suggests names that share a word with it. */
function warnAboutUnknownNames({ summaries }: Library, { strategy, opponentStrategy, unit }: LibraryFilter): void {
  for (const [field, name] of [
    ['strategy', strategy],
    ['strategy', opponentStrategy],
    ['unit', unit],
  ] as const) {
    if (!name) continue
    const knownNames = summaries.listTermValues(field)
    const spellings = (field === 'unit' ? listUnitLabels(name) : [name]).map((text) => text.trim().toLowerCase())
    if (knownNames.some((known) => spellings.includes(known.toLowerCase()))) continue
    const countSharedWords = (known: string): number =>
      spellings[0].split(/\s+/).filter((word) => known.toLowerCase().includes(word)).length
    const similarNames = knownNames
      .filter(countSharedWords)
      .sort((a, b) => countSharedWords(b) - countSharedWords(a))
      .slice(0, MAX_SUGGESTIONS)
    printWarning(formatText('library.unknownTerm', { name, similarNames, count: similarNames.length }))
  }
}

export async function listLibrary(installation: Installation, words: string[], options: ListOptions): Promise<void> {
  await runWithLibrary(installation, options, async (library) => {
    const { replays, savedSearches } = library
    const filter = buildFilter(library, words, options)
    const isEventSearch = hasEventConditions(filter)
    if (options.save?.trim()) savedSearches.saveSearch({ name: options.save.trim(), filter })
    if (isEventSearch) await prepareEventSearch(installation, library, filter)
    const { entries } = replays.search(filter, 0, options.limit ?? Number.MAX_SAFE_INTEGER)
    if (entries.length === 0) warnAboutUnknownNames(library, filter)
    if (options.json)
      for (const { fileName, info, id, tags, eventHit } of entries)
        printJson({ file: fileName, ...formatReplayInfo(info), id, tags, match: eventHit })
    else if (entries.length === 0)
      printWarning(
        replays.countEntries() ? 'Nothing matches.' : 'The library is empty. Fill it with "highground import".',
      )
    else {
      const headings = ['Played', 'Length', ...(isEventSearch ? ['    At'] : []), 'Matchup', 'Map', 'Players', 'File']
      // Joined here, because a large library has more rows than a call can have arguments.
      printLines(formatTable([headings, ...entries.map(toTableRow)], '').join('\n'))
    }
  })
}
