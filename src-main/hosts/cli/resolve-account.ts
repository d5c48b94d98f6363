import { createInputError } from '../../analysis/input-error.ts'
import { getAccountId, getAccountKey, normalizePlayerName } from '../../analysis/model/account.ts'
import type { Account } from '../../analysis/profile/player-identity.ts'
import type { Library } from '../../library/library.ts'
import { formatText } from '../../presentation/messages/format-message.ts'
import { printWarning } from './terminal.ts'

/** Lists the accounts that have the name or the id `query`, the most played first. */
function findAccounts({ players }: Library, query: string): Account[] {
  const isMatch = ({ key, names }: Account): boolean =>
    [...names, getAccountId(key)].some(
      (text) => text !== null && normalizePlayerName(text) === normalizePlayerName(query),
    )
  return players.findPlayers(query).flatMap(({ accounts }) => accounts.filter(isMatch))
}

const formatAccount = ({ key, names }: Account): string => getAccountId(key) ?? names[0]

/** Returns the key of the player named `query`. Of several, chooses the most played and names the others. */
export function resolveAccount(library: Library, query: string): string {
  const identities = library.players.findPlayers(query)
  const [chosen, ...others] = identities.map(({ accounts }) => accounts[0])
  if (others.length > 0) {
    const params = { name: query, chosen: formatAccount(chosen), others: others.map(formatAccount) }
    printWarning(formatText('profile.sharedName', params))
  }
  return identities.length > 0 ? chosen.key : getAccountKey({ name: query })
}

/** Of several accounts named `query`, chooses the one without an id, because only its name can select it. */
export function resolveExactAccount(library: Library, query: string): string {
  const accounts = findAccounts(library, query)
  if (accounts.length === 0) throw createInputError('profile.unknownPlayer', { name: query })
  const account = accounts.length === 1 ? accounts[0] : accounts.find(({ key }) => getAccountId(key) === null)
  if (!account) throw createInputError('profile.ambiguousName', { name: query, ids: accounts.map(formatAccount) })
  return account.key
}
