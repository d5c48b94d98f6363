<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import type { ImportReport } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import { describeLessonImport } from '../lessons/describe-lesson-import.ts'
  import { showImportedLesson } from '../lessons/presenter.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import ProgressBar from '../ui/ProgressBar.svelte'
  import { describeImport } from './describe-import.ts'
  import FileListDialog from './FileListDialog.svelte'
  import { library } from './library.svelte.ts'

  let openList = $state<'failures' | 'lessons' | 'watchFailures' | null>(null)
  const watchFailures = $derived(library.watchFailures)
  const suggestedDirectory = $derived(library.overview?.suggestedDirectories.at(0))

  const closeList = (): void => void (openList = null)
  const dismissWatchFailures = (): void => library.markFailuresReported(watchFailures)
  $effect(() => {
    if (openList === 'watchFailures' && watchFailures.length === 0) closeList()
  })
</script>

{#snippet failureList(name: typeof openList, failures: ImportReport['failures'])}
  <button onclick={() => (openList = name)}>
    {formatText('libraryPane.showFailures', { count: failures.length })}
  </button>
  {#if openList === name}
    <FileListDialog
      title={formatText('libraryPane.failuresTitle', { count: failures.length })}
      files={failures.map(({ path, cause }) => ({ path, text: formatMessage(cause) }))}
      onclose={closeList}
    />
  {/if}
{/snippet}

{#each library.overview?.notices ?? [] as notice (notice.code)}
  <p class="note path" role="alert">{formatMessage(notice)}</p>
{/each}

{#if watchFailures.length > 0}
  <div class="card stack small" role="status">
    <div class="row">
      <span class="grow">{formatText('libraryPane.watchFailures')}</span>
      <IconButton icon={X} label={formatText('libraryPane.dismiss')} onclick={dismissWatchFailures} />
    </div>
    {@render failureList('watchFailures', watchFailures)}
  </div>
{/if}

{#if library.activeImport}
  {const { progress, cancel } = $derived(library.activeImport)}
  <div class="card stack small">
    <div class="row">
      <span class="grow tabular-nums">
        {formatText('libraryPane.progress', { label: progress.label, done: progress.done, total: progress.total })}
      </span>
      <button onclick={cancel}>{formatText('libraryPane.cancel')}</button>
    </div>
    <ProgressBar {progress} />
  </div>
{:else if library.importReport}
  {const { failures, lessonFiles } = $derived(library.importReport)}
  <div class="card stack small" role="status">
    <div class="row">
      <span class="grow">{describeImport(library.importReport)}</span>
      <IconButton icon={X} label={formatText('libraryPane.dismiss')} onclick={() => (library.importReport = null)} />
    </div>
    {#if failures.length > 0}{@render failureList('failures', failures)}{/if}
    {#if lessonFiles.length > 0}
      {const title = $derived(formatText('libraryPane.lessonFiles', { count: lessonFiles.length }))}
      <button onclick={() => (openList = 'lessons')}>{title}…</button>
      {#if openList === 'lessons'}
        <FileListDialog
          {title}
          files={lessonFiles.map(({ path, summary }) => ({ path, text: describeLessonImport([summary]) }))}
          onopen={(index) => showImportedLesson(lessonFiles[index].summary)}
          onclose={closeList}
        />
      {/if}
    {/if}
  </div>
{:else if suggestedDirectory}
  <div class="card stack small">
    <p>{formatText('libraryPane.suggestion')}</p>
    <p class="muted path">{suggestedDirectory}</p>
    <div class="row">
      <button class="primary grow" onclick={() => library.importDirectory(suggestedDirectory, true)}>
        {formatText('libraryPane.import')}
      </button>
      <button onclick={() => service.declineDirectory({ path: suggestedDirectory }).catch(messages.reportError)}>
        {formatText('libraryPane.decline')}
      </button>
    </div>
  </div>
{/if}

<style>
  .path {
    overflow-wrap: anywhere;
  }
</style>
