import type { Player } from './replay-info.ts'

/** Applies NFKC normalization and lowercases, because Battle.net names ignore case. */
export const normalizePlayerName = (name: string): string => name.trim().normalize('NFKC').toLowerCase()

/** Returns the key that identifies an account across games: its id if the replay records one, and else its name. */
export const getAccountKey = ({ name, accountId }: Pick<Player, 'name' | 'accountId'>): string =>
  accountId ? `id:${accountId}` : `name:${normalizePlayerName(name)}`

/** Returns null for an account that is known only by name. */
export const getAccountId = (accountKey: string): string | null => /^id:(.*)/.exec(accountKey)?.[1] ?? null
