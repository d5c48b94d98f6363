<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { getNoteName, getReplyLabel, NOTE_TOOLS } from './note-kinds.ts'
  import { Notes } from './notes.svelte.ts'

  const { game }: { game: GameSession } = $props()
  const notes = getFeature(Notes)
  const PAGE_SIZE = 30
  let visibleLimit = $state(PAGE_SIZE)
  let searchText = $state('')
  let isReplyFilterOn = $state(false)

  const replies = $derived(notes.sortedByTime.filter(({ reply, replyTo }) => reply ?? replyTo))
  const matchingNotes = $derived.by(() => {
    const query = searchText.trim().toLowerCase()
    const listedNotes = isReplyFilterOn && replies.length > 0 ? replies : notes.sortedByTime
    return query
      ? listedNotes.filter((note) => `${getNoteName(note)} ${getReplyLabel(note)}`.toLowerCase().includes(query))
      : listedNotes
  })
</script>

<div class="row head">
  <h3 class="grow">{formatText('notes.noteCount', { count: notes.all.length })}</h3>
  {#if notes.all.length > 10 || searchText}
    <input
      type="search"
      aria-label={formatText('notes.findANote')}
      placeholder={formatText('label.find')}
      bind:value={searchText}
    />
  {/if}
</div>
{#if replies.length > 0}
  <label class="row small replies">
    <input type="checkbox" bind:checked={isReplyFilterOn} />{formatText('lessons.onlyReplies', {
      count: replies.length,
    })}
  </label>
{/if}
<ol aria-label={formatText('notes.notes')}>
  {#each matchingNotes.slice(0, visibleLimit) as note (note.id)}
    {const Icon = $derived(NOTE_TOOLS[note.kind].icon)}
    <li>
      <button class="quiet item" aria-current={note.id === notes.selectedId} onclick={() => notes.goToNote(note)}>
        <Icon size={15} color={note.color} />
        <span class="grow truncate">
          {getNoteName(note)}
          {#if note.reply || note.replyTo}<span class="reply small truncate">{getReplyLabel(note)}</span>{/if}
        </span>
        <span class="muted small tabular-nums">
          {note.belongsTo === 'map'
            ? formatText('notes.map')
            : note.span
              ? game.formatTime(note.span[0])
              : formatText('notes.alwaysLabel')}
        </span>
      </button>
    </li>
  {/each}
  {#if matchingNotes.length > visibleLimit}
    <li>
      <button class="quiet item muted" onclick={() => (visibleLimit += 4 * PAGE_SIZE)}>
        {formatText('notes.countMore', { count: matchingNotes.length - visibleLimit })}
      </button>
    </li>
  {/if}
</ol>

<style>
  .head {
    padding: 10px 14px 4px;
  }
  .replies {
    padding: 2px 14px 4px;
  }
  .reply {
    display: block;
    color: var(--accent);
  }
  .head input {
    width: 55%;
  }
  ol {
    padding: 0 6px 8px;
  }
  button.item {
    gap: 10px;
  }
</style>
