<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left'
  import Download from '@lucide/svelte/icons/download'
  import { untrack } from 'svelte'
  import type { OpponentReport, OpponentScope, Progress } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { saveFile } from '../app/files.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service, startTask } from '../app/service.ts'
  import { formatText } from '../ui/format-text.ts'
  import LabeledProgress from '../ui/LabeledProgress.svelte'
  import OpponentScopeControls from './OpponentScopeControls.svelte'
  import ReportSectionView from './ReportSectionView.svelte'

  const { account, initialScope, onclose }: { account: string; initialScope: OpponentScope; onclose: () => void } =
    $props()
  let scope = $state.raw(untrack(() => initialScope))
  /** Null if the player has no one-on-one game, and undefined until the first report arrives. */
  let report = $state.raw<OpponentReport | null>()
  let progress = $state.raw<Progress | null>(null)

  $effect(() => {
    let isCurrent = true
    progress = { label: formatText('opponent.loading'), done: 0, total: 0 }
    const task = startTask(
      (task) => service.getOpponentReport({ account, scope, task }),
      (newProgress) => isCurrent && (progress = newProgress),
    )
    void task.result
      .then((result) => isCurrent && (report = result), messages.reportError)
      .finally(() => isCurrent && (progress = null))
    return () => {
      isCurrent = false
      task.cancel()
    }
  })
</script>

<article class="stack report" aria-label={formatText('opponent.report')} aria-busy={progress !== null}>
  <div class="row">
    <button class="quiet compact" onclick={onclose}><ArrowLeft size={15} />{formatText('opponent.back')}</button>
    {#if progress}<LabeledProgress {progress} width={240} />{/if}
  </div>
  {#if report}
    {const { title, page, paragraphs, sections } = $derived(report)}
    <div class="row">
      <h2 class="grow">{formatMessage(title)}</h2>
      <button
        disabled={progress !== null}
        onclick={() => saveFile(`${formatMessage(title).replace(':', '').slice(0, 80)}.html`, page)}
      >
        <Download size={15} />{formatText('opponent.save')}
      </button>
    </div>
    <p class="muted">{paragraphs.map((paragraph) => formatMessage(paragraph)).join(' ')}</p>
    <OpponentScopeControls {report} onchange={(newScope) => (scope = newScope)} />
    {#each sections as section (section.heading.code)}<ReportSectionView {section} />{/each}
  {:else if !progress}
    <p class="muted">{formatText(report === null ? 'opponent.noGames' : 'opponent.failed')}</p>
  {/if}
</article>

<style>
  .report > :first-child {
    justify-content: space-between;
    height: 32px;
    padding-right: 20px;
  }
  h2 {
    font-size: 24px;
    font-weight: 600;
  }
</style>
