<script lang="ts">
  import Target from '@lucide/svelte/icons/target'
  import { isPassingScore } from '../../src-preload/contract/shared-values.ts'
  import type { Drill } from '../../src-preload/contract/index.ts'
  import { createLatestRequest } from '../app/latest-request.svelte.ts'
  import { service } from '../app/service.ts'
  import { library } from '../library/library.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { openDrill } from './drill-mode.svelte.ts'

  const { replay, drill, hidesAnswers = false }: { replay: string; drill: Drill; hidesAnswers?: boolean } = $props()
  // The overview is replaced whenever the library changes.
  const request = createLatestRequest(
    () => library.overview && { replay, drillId: drill.id },
    service.listDrillAttempts,
  )
  const receivedAttempts = $derived(request.value?.filter(({ author }) => author !== null && !hidesAnswers) ?? [])
</script>

<div class="row wrap">
  <button class="primary" onclick={() => openDrill(replay, drill)}>
    <Target size={15} />{formatText('drill.start')}
  </button>
  {#each receivedAttempts as attempt (attempt.id)}
    {const { author, score } = $derived(attempt)}
    <button class="answer" onclick={() => openDrill(replay, drill, attempt)}>
      <bdi class="truncate">{author || formatText('drill.student')}</bdi>
      <span class={['small', isPassingScore(score) ? 'muted' : 'danger']}>
        {formatText('drill.verdict', { isPassed: isPassingScore(score), percent: Math.round(100 * score) })}
      </span>
    </button>
  {/each}
</div>

<style>
  .answer {
    max-width: 100%;
  }
</style>
