<script lang="ts">
  import { describeLessonEffect } from '../../src-main/presentation/profile-text.ts'
  import type { Profile } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { showNote } from '../lessons/presenter.ts'
  import { openLessonStep } from '../library/open-entry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { formatDate } from '../ui/format.ts'
  import { profiles } from './profiles.svelte.ts'

  const { profile }: { profile: Profile } = $props()

  function openLesson(id: string): void {
    profiles.closeProfile()
    void openLessonStep(id, 0)
  }
</script>

{#if profile.lessons.length > 0}
  <section class="stack">
    <h3>{formatText('profile.lessons')}</h3>
    <ul class="card">
      {#each profile.lessons as { id, title, startedAt, stepCount, effects } (id)}
        <li>
          <button class="quiet item" onclick={() => openLesson(id)}>
            <span class="truncate">{title}</span>
            <span class="muted small">
              {formatText('profile.lessonFacts', { stepCount, date: formatDate(startedAt) })}
            </span>
            {#each effects as effect (effect.kind)}
              <span class={['muted small detail', effect.verdict]}>{formatMessage(describeLessonEffect(effect))}</span>
            {/each}
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}
{#if profile.replies.length > 0}
  <section class="stack">
    <h3>{formatText('profile.replies')}</h3>
    <ul class="card">
      {#each profile.replies as { replayId, noteId, author, text, editedAt } (noteId)}
        <li>
          <button class="quiet item" onclick={() => showNote(replayId, noteId)}>
            <span class="truncate">{text || formatText('profile.drawing')}</span>
            <span class="muted small truncate">{[author, formatDate(editedAt)].filter(Boolean).join(' · ')}</span>
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  .card {
    max-height: 320px;
    padding: 4px;
    overflow-y: auto;
  }
  button.item {
    display: grid;
    grid-template-columns: minmax(0, 1fr) fit-content(50%);
    gap: 2px 10px;
  }
  .detail {
    grid-column: 1 / -1;
  }
  .rarer {
    color: var(--accent);
  }
  .moreCommon {
    color: var(--danger);
  }
</style>
