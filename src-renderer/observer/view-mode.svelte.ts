import { messages } from '../app/messages.svelte.ts'

/** The parts of the window's layout that persist from one game to the next. */
class ViewMode {
  hasObserverPanel = $state(true)
  /** Whether the page is full screen, where it shows only the map and the observer panel. */
  isFullScreen = $state(false)

  constructor() {
    document.addEventListener('fullscreenchange', () => (this.isFullScreen = document.fullscreenElement !== null))
  }

  readonly toggleObserverPanel = (): void => void (this.hasObserverPanel = !this.hasObserverPanel)

  readonly toggleFullScreen = (): void =>
    void (this.isFullScreen ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
      messages.reportError,
    )
}

export const viewMode = new ViewMode()
