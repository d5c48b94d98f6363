import type { ProfileScope } from '../../src-preload/contract/index.ts'

/** The profile page, which covers the open game. */
class Profiles {
  /** The key of an account of the displayed player. Null while the page is closed. */
  account = $state<string | null>(null)
  scope = $state.raw<ProfileScope>({})
  #lastAccount: string | null = null

  /** Keeps the scope when the user returns to the same player. */
  showProfile(account: string): void {
    if (account !== this.#lastAccount) this.scope = {}
    this.account = this.#lastAccount = account
  }

  readonly closeProfile = (): void => void (this.account = null)
}

export const profiles = new Profiles()
