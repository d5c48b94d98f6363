import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { library } from '../library/library.svelte.ts'

/** The narrowest side panel has room for this many beside the Review and Bot tabs. */
const MAX_RECENT_PANELS = 2

/** The tabs from the More menu that stay in the tab bar, also in the next game and after a restart. */
class RecentPanels {
  /** Null until this window uses a tab. The library's setting applies until then. */
  #names = $state.raw<readonly string[] | null>(null)

  /** The most recently used comes first. */
  get names(): readonly string[] {
    return this.#names ?? library.overview?.recentPanels ?? []
  }

  add(name: string): void {
    const names = [name, ...this.names.filter((otherName) => otherName !== name)].slice(0, MAX_RECENT_PANELS)
    this.#names = names
    service.saveRecentPanels({ names }).catch(messages.reportError)
  }
}

export const recentPanels = new RecentPanels()
