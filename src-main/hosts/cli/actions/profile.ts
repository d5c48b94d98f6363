import type { ProfileScope } from '../../../analysis/profile/profile.ts'
import type { Installation } from '../../../installation.ts'
import { formatText } from '../../../presentation/messages/format-message.ts'
import { loadProfile } from '../../../service/profiles/load-profile.ts'
import type { CommonOptions } from '../commands/options.ts'
import { formatProfile } from '../format-profile.ts'
import { resolveAccount } from '../resolve-account.ts'
import { printJson, printLines, printWarning } from '../terminal.ts'
import { summarizeGames, runWithPlayers } from '../update-library.ts'

export async function printProfile(
  installation: Installation,
  name: string,
  options: CommonOptions & ProfileScope,
): Promise<void> {
  const scope = { game: options.game, matchup: options.matchup }
  await runWithPlayers(installation, options, async (library) => {
    const account = resolveAccount(library, name)
    await summarizeGames(installation, library, () =>
      library.players.listGames(account, scope).map(({ replayId }) => replayId),
    )
    const profile = loadProfile(library, account, scope)
    if (profile.names.length === 0) {
      const similarNames = library.players.searchPlayers(name, 5).map(({ names }) => names[0])
      printWarning(formatText('profile.noGamesOf', { name, similarNames, count: similarNames.length }))
    }
    if (options.json) printJson(profile)
    else if (profile.names.length > 0) printLines(...formatProfile(profile))
  })
}
