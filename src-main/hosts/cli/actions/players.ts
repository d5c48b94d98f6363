import { getAccountId } from '../../../analysis/model/account.ts'
import type { PlayerIdentity } from '../../../analysis/profile/player-identity.ts'
import type { Installation } from '../../../installation.ts'
import type { CommonOptions } from '../commands/options.ts'
import { resolveExactAccount } from '../resolve-account.ts'
import { formatTable, printJson, printLines } from '../terminal.ts'
import { runWithPlayers } from '../update-library.ts'

function printIdentities(identities: readonly PlayerIdentity[], { json }: CommonOptions): void {
  if (json) return identities.forEach(printJson)
  const rows = identities.map(({ gameCount, names, accounts }) => [
    gameCount,
    names.join(', '),
    accounts.flatMap(({ key }) => getAccountId(key) ?? []).join(', '),
  ])
  printLines(...formatTable([['Games', 'Names', 'Account ids'], ...rows], ''))
}

export async function listPlayers(
  installation: Installation,
  words: string[],
  options: CommonOptions & { limit?: number },
): Promise<void> {
  await runWithPlayers(installation, options, ({ players }) =>
    printIdentities(players.searchPlayers(words.join(' '), options.limit ?? Number.MAX_SAFE_INTEGER), options),
  )
}

export async function mergePlayers(installation: Installation, names: string[], options: CommonOptions): Promise<void> {
  await runWithPlayers(installation, options, (library) => {
    const accounts = names.map((name) => resolveExactAccount(library, name))
    library.players.mergePlayers(accounts)
    printIdentities([library.players.getIdentity(accounts[0])], options)
  })
}

export async function splitPlayer(installation: Installation, name: string, options: CommonOptions): Promise<void> {
  await runWithPlayers(installation, options, (library) => {
    const account = resolveExactAccount(library, name)
    library.players.splitAccount(account)
    printIdentities([library.players.getIdentity(account)], options)
  })
}
