export interface Account {
  /** See `getAccountKey`. */
  readonly key: string
  /** The most played first. */
  readonly names: readonly string[]
  readonly gameCount: number
}

/** One person. The key of any of their accounts identifies them. */
export interface PlayerIdentity {
  /** The most played first. A player without games has none. */
  readonly names: readonly string[]
  readonly accounts: readonly Account[]
  readonly gameCount: number
}
