<script lang="ts">
  import { formatError } from '../../src-preload/contract/shared-values.ts'
  import { app } from '../app/app.svelte.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import { library } from './library.svelte.ts'

  let path = $state('')
  let errorText = $state('')
  let shouldWatch = $state(true)
  const closeDialog = (): void => void (library.isImportDialogOpen = false)

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    try {
      const resolvedPath = await service.resolveImportPath({ path })
      app.isLibraryVisible = true
      void library.importDirectory(resolvedPath, shouldWatch)
      closeDialog()
    } catch (error) {
      errorText = formatError(error)
    }
  }
</script>

<Dialog title={formatText('libraryPane.importDirectory')} width={540} onclose={closeDialog}>
  <form class="stack" onsubmit={handleSubmit}>
    <div class="row">
      <input
        class="grow"
        type="text"
        aria-label={formatText('libraryPane.directory')}
        placeholder={formatText('libraryPane.directoryHint')}
        maxlength="4096"
        aria-invalid={errorText !== ''}
        oninput={() => (errorText = '')}
        bind:value={path}
      />
      {#if library.overview?.canChooseDirectory}
        <button
          type="button"
          onclick={() =>
            service.chooseDirectory().then((selectedPath) => (path = selectedPath ?? path), messages.reportError)}
        >
          {formatText('libraryPane.choose')}
        </button>
      {/if}
    </div>
    {#if errorText}<p class="note" role="alert">{errorText}</p>{/if}
    <label class="row">
      <input type="checkbox" bind:checked={shouldWatch} />{formatText('libraryPane.keepWatching')}
    </label>
    <div class="row">
      <p class="muted small grow">{formatText('libraryPane.importHint')}</p>
      <button class="primary" disabled={library.activeImport !== null}>{formatText('libraryPane.import')}</button>
    </div>
  </form>
  {#if library.overview?.watchedDirectories.length}
    <h3>{formatText('libraryPane.watchedDirectories')}</h3>
    <ul class="stack">
      {#each library.overview.watchedDirectories as directory (directory)}
        <li class="row">
          <span class="grow truncate" title={directory}>{directory}</span>
          <button onclick={() => service.declineDirectory({ path: directory }).catch(messages.reportError)}>
            {formatText('libraryPane.stopWatching')}
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  .note {
    overflow-wrap: anywhere;
  }
</style>
