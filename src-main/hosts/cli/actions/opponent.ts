import type { OpponentReport, OpponentScope } from '../../../../src-preload/contract/opponents.ts'
import { createInputError } from '../../../analysis/input-error.ts'
import { isDuelMatchup } from '../../../analysis/profile/player-game.ts'
import type { ProfileScope } from '../../../analysis/profile/profile.ts'
import { groupByFrequency } from '../../../analysis/profile/statistics.ts'
import type { Installation } from '../../../installation.ts'
import type { Library } from '../../../library/library.ts'
import { normalizeSearchText } from '../../../library/search-text.ts'
import { formatMessage } from '../../../presentation/messages/format-message.ts'
import { resolveLibraryDirectory } from '../../../library/library.ts'
import { LibraryGameStore } from '../../../service/games/library-game-store.ts'
import { createOpponentReport } from '../../../service/profiles/opponent-report.ts'
import type { CommonOptions } from '../commands/options.ts'
import { assertReplaceable, saveOutputFile } from '../output-files.ts'
import { runWithWorkerPool } from '../process-files.ts'
import { runWithProgressBar } from '../progress-bar.ts'
import { resolveAccount } from '../resolve-account.ts'
import { formatTable, printJson, printLines } from '../terminal.ts'
import { runWithPlayers } from '../update-library.ts'

interface OpponentOptions extends CommonOptions, ProfileScope {
  readonly on?: string
  readonly html?: string
}

/** Returns the player's most frequent matchup and map that fit `options`. The window would ignore an unknown choice. */
function resolveScope(library: Library, account: string, name: string, options: OpponentOptions): OpponentScope {
  const duels = library.players
    .listGames(account, { game: options.game, matchup: options.matchup })
    .filter(({ matchup }) => isDuelMatchup(matchup))
  if (duels.length === 0) throw createInputError('opponent.noMatchingGames', { name })
  if (options.on === undefined) {
    const [[{ game, matchup }]] = groupByFrequency(duels, (duel) => `${duel.game} ${duel.matchup}`)
    return { game, matchup }
  }
  const scopes = duels.map(({ game, matchup, replayId }) => ({
    game,
    matchup,
    map: library.replays.getEntry(replayId).info.map.name,
  }))
  const query = normalizeSearchText(options.on.trim())
  const matchingScopes = scopes.filter(({ map }) => normalizeSearchText(map).includes(query))
  if (matchingScopes.length > 0) return groupByFrequency(matchingScopes, (scope) => JSON.stringify(scope))[0][0]
  const maps = groupByFrequency(scopes, ({ map }) => map).map(([{ map }]) => map)
  throw createInputError('opponent.unknownMap', { name, map: options.on, maps })
}

function printReport({ title, paragraphs, sections, scope }: OpponentReport, { json }: CommonOptions): void {
  const report = {
    title: formatMessage(title),
    game: scope.game,
    matchup: scope.matchup,
    map: scope.map ?? null,
    paragraphs: paragraphs.map(formatMessage),
    sections: sections.map((section) => ({
      heading: formatMessage(section.heading),
      paragraphs: section.paragraphs.map(formatMessage),
      table: section.table ? [section.table.columns, ...section.table.rows].map((row) => row.map(formatMessage)) : [],
    })),
  }
  if (json) return printJson(report)
  printLines(report.title, ...report.paragraphs)
  for (const { heading, paragraphs, table } of report.sections)
    printLines('', heading, ...paragraphs.map((paragraph) => `  ${paragraph}`), ...formatTable(table, '    '))
}

export async function printOpponentReport(
  installation: Installation,
  name: string,
  options: OpponentOptions,
): Promise<void> {
  if (options.html) await assertReplaceable(options.html, 'Highground page', options)
  await runWithPlayers(installation, options, async (library) => {
    const account = resolveAccount(library, name)
    const scope = resolveScope(library, account, name, options)
    const { signal } = new AbortController()
    const libraryDirectory = resolveLibraryDirectory(options.library)
    const gameStore = new LibraryGameStore(library, libraryDirectory, installation.analysisVersion)
    const report = await runWithWorkerPool(
      installation,
      (pool) =>
        runWithProgressBar((onProgress) =>
          createOpponentReport({ library, pool }, account, scope, { signal, onProgress }),
        ),
      { hasSpareCores: true, gameStore },
    )
    if (!report) throw createInputError('opponent.noMatchingGames', { name })
    printReport(report, options)
    if (options.html) await saveOutputFile(options.html, 'Highground page', Buffer.from(report.page), options)
  })
}
