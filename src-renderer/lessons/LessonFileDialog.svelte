<script lang="ts">
  import type { LessonFilePreview, Note } from '../../src-preload/contract/index.ts'
  import { isSameNote, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
  import { formatReplayTitle } from '../library/describe-entry.ts'
  import { getNoteName, getReplyLabel } from '../notes/note-kinds.ts'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import type { LessonFileExport } from './lesson-file-export.svelte.ts'

  const { fileExport }: { fileExport: LessonFileExport } = $props()
  const { preview, chosenIds } = $derived(fileExport)
  const hasChat = $derived(preview.games.some(({ chatCount }) => chatCount !== 0))
  const isChatBlocking = $derived(!fileExport.includeChat && preview.games.some(({ chatCount }) => chatCount === null))

  type Game = LessonFilePreview['games'][number]

  /** Returns each distinct version of the notes that the steps of `game` show. */
  function listStepNotes(game: Game): Note[] {
    const copies = preview.lesson?.steps.flatMap(({ replay, notes }) => (replay === game.id ? notes : [])) ?? []
    return [...Map.groupBy(copies, ({ id }) => id).values()].flatMap((versions) =>
      versions.filter((note, index) => versions.findIndex((other) => isSameNote(note, other)) === index),
    )
  }

  /** Names each distinct state file, heatmap and recording that the steps of `game` show. */
  function listAttachmentNames(game: Game): string[] {
    const steps = preview.lesson?.steps.filter(({ replay }) => replay === game.id) ?? []
    const references = steps
      .flatMap(({ stateFile, heatmap, recording }) => [stateFile, heatmap, recording])
      .filter((reference) => !!reference)
    return [...Map.groupBy(references, ({ attachment }) => attachment).values()].map(([reference]) =>
      'fileName' in reference
        ? reference.fileName
        : formatText('lessons.attachedHabits', { count: reference.gameCount }),
    )
  }

  const describeChat = ({ chatCount }: Game): string =>
    chatCount === null
      ? formatText('lessons.chatUnreadable')
      : formatText('lessons.chatCount', { count: chatCount, isIncluded: fileExport.includeChat })

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault()
    void fileExport.writeFile()
  }
</script>

{#snippet noteRow(note: Note, label: string)}
  <span class="swatch" style:background={note.color}></span>
  <span class="grow text" dir="auto">
    {[getNoteName(note), ...(note.kind === 'route' ? note.pointTexts : [])].filter(Boolean).join(' · ')}
  </span>
  <span class="muted small origin">{getReplyLabel(note) || label}</span>
{/snippet}

<Dialog title={formatText('lessons.previewTitle')} width={560} onclose={fileExport.close}>
  <form class="stack" onsubmit={handleSubmit}>
    {#if preview.lesson}
      <p>{formatText('lessons.previewLesson', { title: fileExport.name, count: preview.lesson.steps.length })}</p>
    {/if}
    <div class="stack games">
      {#each preview.games as game (game.id)}
        <section aria-label={game.fileName}>
          <div class="row">
            <strong class="grow truncate">{formatReplayTitle(game.info)}</strong>
            <span class="muted small origin">{describeChat(game)}</span>
          </div>
          <p class="muted small truncate">{game.fileName}</p>
          {#if game.drillAttempts.length > 0}
            <label class="row">
              <input type="checkbox" checked disabled />{formatText('drill.answersInFile', {
                count: game.drillAttempts.length,
              })}
            </label>
          {/if}
          {#each listAttachmentNames(game) as name, index (index)}
            <label class="row">
              <input type="checkbox" checked disabled /><span class="grow text" dir="auto">{name}</span>
              <span class="muted small origin">{formatText('lessons.inStep')}</span>
            </label>
          {/each}
          {#each listStepNotes(game) as note (note)}
            <label class="row">
              <input type="checkbox" checked disabled />{@render noteRow(note, formatText('lessons.inStep'))}
            </label>
          {/each}
          {#each game.notes.filter(({ inclusion }) => inclusion !== 'required') as { note, isOwn } (note.id)}
            <label class="row">
              <input
                type="checkbox"
                bind:checked={
                  () => chosenIds.has(note.id), (isChosen) => chosenIds[isChosen ? 'add' : 'delete'](note.id)
                }
              />{@render noteRow(note, formatText('lessons.noteOrigin', { isOwn, belongsTo: note.belongsTo }))}
            </label>
          {/each}
        </section>
      {/each}
      {#each preview.mapFileNames as name, index (index)}<strong class="truncate">{name}</strong>{/each}
    </div>
    {#if hasChat}
      <label class="row">
        <input type="checkbox" bind:checked={fileExport.includeChat} />{formatText('lessons.includeChat')}
      </label>
    {/if}
    {#if isChatBlocking}<p class="note" role="alert">{formatText('lessons.chatBlocking')}</p>{/if}
    {#if fileExport.hasReplies}
      <label class="row">
        {formatText('lessons.author')}
        <input class="grow" type="text" required maxlength={NOTE_LIMITS.title} bind:value={fileExport.author} />
      </label>
    {/if}
    <div class="row">
      <span class="grow muted small">{formatText('lessons.previewHint')}</span>
      <button type="button" onclick={fileExport.close}>{formatText('lessons.cancel')}</button>
      <button class="primary" disabled={isChatBlocking || fileExport.isWriting}>
        {formatText('lessons.saveFile')}
      </button>
    </div>
  </form>
</Dialog>

<style>
  .games {
    max-height: 45vh;
    overflow-y: auto;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
  section label {
    margin-top: 6px;
  }
  .text {
    overflow-wrap: anywhere;
  }
  .origin,
  button {
    flex: none;
  }
</style>
