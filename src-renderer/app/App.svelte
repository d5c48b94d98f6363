<script lang="ts">
  import { untrack } from 'svelte'
  import type { MenuCommand } from '../../src-preload/contract/index.ts'
  import SidePanel from '../game/SidePanel.svelte'
  import { getActiveFileExport } from '../lessons/lesson-file-export.svelte.ts'
  import LessonFileDialog from '../lessons/LessonFileDialog.svelte'
  import { lessons } from '../lessons/lessons.svelte.ts'
  import Presentation from '../lessons/Presentation.svelte'
  import { addLessonShortcuts, reportLessonImport } from '../lessons/presenter.ts'
  import { library } from '../library/library.svelte.ts'
  import LibraryPane from '../library/LibraryPane.svelte'
  import MapPreview from '../map/MapPreview.svelte'
  import MapView from '../map/MapView.svelte'
  import FullScreenControls from '../observer/FullScreenControls.svelte'
  import ObserverPanel from '../observer/ObserverPanel.svelte'
  import { viewMode } from '../observer/view-mode.svelte.ts'
  import ProfilePage from '../profile/ProfilePage.svelte'
  import { profiles } from '../profile/profiles.svelte.ts'
  import { setFeatureContext } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import Timeline from '../timeline/Timeline.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import ProgressBar from '../ui/ProgressBar.svelte'
  import { getActiveVideoExport } from '../video/video-export.svelte.ts'
  import VideoDialog from '../video/VideoDialog.svelte'
  import { app } from './app.svelte.ts'
  import { messages } from './messages.svelte.ts'
  import Messages from './Messages.svelte'
  import { addServiceListener, service } from './service.ts'
  import { addGlobalShortcuts, runShortcut } from './shortcuts.svelte.ts'
  import ShortcutDialog from './ShortcutDialog.svelte'
  import TopBar from './TopBar.svelte'
  import Welcome from './Welcome.svelte'
  import { DrillMode } from '../drills/drill-mode.svelte.ts'
  import DrillPanel from '../drills/DrillPanel.svelte'

  /** Equals the breakpoint of the style sheet below. */
  const WIDE_LAYOUT_MIN_WIDTH_PIXELS = 1200

  setFeatureContext(() => (app.game as GameSession).features)

  let isShortcutDialogOpen = $state(false)
  let isDraggingFiles = $state(false)
  let isDisconnected = $state(false)
  const fileExport = $derived(getActiveFileExport())
  const isPresenting = $derived(lessons.isPresenting && app.game !== null)
  const drillSession = $derived(app.game?.features.get(DrillMode).session ?? null)
  const hidesControls = $derived(drillSession !== null || isPresenting || (viewMode.isFullScreen && app.game !== null))
  const isLibraryShown = $derived(app.isLibraryVisible && !hidesControls && library.hasContent)
  const videoExport = $derived(getActiveVideoExport())

  const openShortcutDialog = (): void => void (isShortcutDialogOpen = true)
  /**
   * Returns a handler that runs the native edit `command` if a text field has focus, and the shortcut `keys` otherwise.
   */
  const createEditCommandHandler = (command: string, keys: string) => () =>
    document.activeElement?.matches('textarea, input[type=text], input[type=search]')
      ? document.execCommand(command)
      : runShortcut(keys)
  const MENU_HANDLERS: Record<MenuCommand, () => unknown> = {
    'open-file': app.chooseAndOpenFiles,
    'import-directory': library.openImportDialog,
    'open-sample': app.openSampleGame,
    'save-picture': () => runShortcut('Mod+P'),
    shortcuts: openShortcutDialog,
    undo: createEditCommandHandler('undo', 'Mod+Z'),
    redo: createEditCommandHandler('redo', 'Mod+Shift+Z'),
  }

  addGlobalShortcuts([
    { keys: 'Mod+O', label: formatText('app.openReplayMap'), run: app.chooseAndOpenFiles },
    { keys: 'Mod+I', label: formatText('app.importAFolder'), run: library.openImportDialog },
    {
      keys: 'Mod+B',
      label: formatText('app.showHideLibrary'),
      run: () => void (app.isLibraryVisible = !app.isLibraryVisible),
    },
    { keys: '?', label: formatText('app.thisSheet'), run: openShortcutDialog },
  ])
  addLessonShortcuts()
  addServiceListener('runMenuCommand', (command) => MENU_HANDLERS[command]())
  addServiceListener('openReplay', (id) => app.openGame(id))
  addServiceListener('openLesson', (receipt) => (app.lessonImportSummary = receipt))
  addServiceListener('reportError', messages.reportError)
  addServiceListener('disconnected', () => (isDisconnected = true))
  addServiceListener('refreshLibrary', library.refresh)
  addServiceListener('reportSummaryStatus', (status) => (library.summaryStatus = status))
  addServiceListener('refreshLibrary', app.applyImportedMap)
  addServiceListener('showImportReport', app.showImportReport)
  addServiceListener('refreshLibrary', lessons.refresh)
  void lessons.refresh()
  $effect(() => {
    const { lessonImportSummary } = app
    if (lessonImportSummary) untrack(() => reportLessonImport(lessonImportSummary, library.importReport))
  })
  // The first game takes the library's room. If the user brings the library back, it stays unless the window is narrow. A
  // report of failed imports keeps it open.
  let hadGame = false
  $effect(() => {
    const needsRoom = !hadGame || innerWidth < WIDE_LAYOUT_MIN_WIDTH_PIXELS
    hadGame = app.game !== null
    if (!hadGame) app.isLibraryVisible = true
    else if (needsRoom && !untrack(() => library.importReport)) app.isLibraryVisible = false
  })
  library
    .refresh()
    .then(() => service.registerWindow())
    .then((lastSession) => {
      if (lastSession) void app.openGame(lastSession.id, lastSession)
      return service.getSummaryStatus()
    })
    .then((status) => (library.summaryStatus = status), messages.reportError)

  function handleFileDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    isDraggingFiles = event.type === 'dragover'
    if (!isDraggingFiles) void app.openFiles([...event.dataTransfer.files])
  }
</script>

<svelte:window ondragover={handleFileDrag} ondrop={handleFileDrag} ondragleave={() => (isDraggingFiles = false)} />

<div class={['window', { presenting: hidesControls, covered: profiles.account !== null }]}>
  <TopBar onhelp={openShortcutDialog} />
  <LibraryPane hidden={!isLibraryShown} />
  <main>
    {#if app.game}<MapView game={app.game} {hidesControls} />{:else if !app.openProgress}<Welcome />{/if}
    {#if app.mapPreview}<MapPreview textures={app.mapPreview} />{/if}
    {#if app.openProgress}
      <div class="opening card stack">
        <span class="truncate">{app.openProgress.label}…</span>
        <ProgressBar progress={app.openProgress} />
      </div>
    {/if}
  </main>
  {#if app.game && drillSession}
    {#key drillSession}<DrillPanel game={app.game} session={drillSession} />{/key}
    {#if drillSession.drill.kind === 'priority'}<ObserverPanel
        game={app.game}
        onlySlot={drillSession.drill.player}
      />{/if}
  {:else if app.game && isPresenting}
    <Presentation game={app.game} />
  {:else if app.game}
    {#key app.game}
      {#if viewMode.isFullScreen}<FullScreenControls game={app.game} />{:else}<SidePanel game={app.game} />{/if}
      {#if app.game.info.frames > 0}
        {#if viewMode.hasObserverPanel}<ObserverPanel game={app.game} />{/if}
        {#if !viewMode.isFullScreen}<Timeline game={app.game} />{/if}
      {/if}
    {/key}
  {/if}
  {#if profiles.account !== null}
    {#key profiles.account}<ProfilePage account={profiles.account} />{/key}
  {/if}
</div>

{#if isDraggingFiles}<div class="drop">{formatText('app.dropToOpen')}</div>{/if}
{#if isShortcutDialogOpen}<ShortcutDialog onclose={() => (isShortcutDialogOpen = false)} />{/if}
{#if fileExport}<LessonFileDialog {fileExport} />{/if}
{#if videoExport && app.game}<VideoDialog game={app.game} {videoExport} />{/if}
{#if isDisconnected}
  <Dialog title={formatText('app.highgroundHasStopped')} onclose={() => (isDisconnected = false)}>
    <p>{formatText('app.disconnectedDetail')}</p>
  </Dialog>
{/if}
<Messages />

<style>
  .window {
    display: grid;
    grid-template:
      'top top top' auto
      'library map panel' minmax(0, 1fr)
      'library observer panel' auto
      'library timeline panel' auto
      / auto minmax(0, 1fr) auto;
    height: 100%;
  }
  @media (width < 1200px) {
    .window {
      grid-template-areas:
        'top top top'
        'library map panel'
        'observer observer panel'
        'timeline timeline panel';
    }
  }
  .presenting > :global(header) {
    display: none;
  }
  /* Keeps the game's layout and WebGL context, and takes its controls out of the tab order. */
  .covered > :global(:not(header, nav, .page)) {
    visibility: hidden;
  }
  .covered > :global(nav) {
    grid-row-end: timeline;
  }
  main {
    position: relative;
    grid-area: map;
    overflow: hidden;
  }
  .opening {
    position: absolute;
    top: 45%;
    left: calc(50% - 150px);
    width: 300px;
    padding: 14px 16px 16px;
    box-shadow: var(--shadow);
  }
  .drop {
    position: fixed;
    z-index: 30;
    inset: 10px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: #0d1117cc;
    font-size: 22px;
    pointer-events: none;
  }
</style>
