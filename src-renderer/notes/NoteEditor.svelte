<script lang="ts">
  import Reply from '@lucide/svelte/icons/reply'
  import Trash from '@lucide/svelte/icons/trash-2'
  import type { Note } from '../../src-preload/contract/index.ts'
  import { NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
  import { lessons } from '../lessons/lessons.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import { getNoteName, getReplyLabel, NOTE_TOOLS } from './note-kinds.ts'
  import { isNoteVisible } from './note-shapes.ts'
  import { Notes } from './notes.svelte.ts'
  import RouteFields from './RouteFields.svelte'

  const { game, note }: { game: GameSession; note: Note } = $props()
  const notes = getFeature(Notes)
  const { clock } = $derived(game)
  const span = $derived(note.span)
  const step = $derived(lessons.currentStep)
  const outdatedSteps = $derived(lessons.findOutdatedSteps(note))
  const original = $derived(notes.findNote(note.reply?.revisionOf ?? null))
  const answeredNote = $derived(notes.findNote(note.replyTo?.id ?? null))
  let textArea: HTMLTextAreaElement

  $effect(() => {
    if (!notes.isTextFocusRequested) return
    notes.isTextFocusRequested = false
    textArea.focus()
  })

  const setSpan = (span: Note['span']): void => notes.saveNote({ ...note, span })
  // If one bound passes the other, the other moves too, so that the span never collapses to a single frame.
  const startSpanNow = (endFrame: number): void =>
    setSpan([clock.frame, endFrame > clock.frame ? endFrame : (notes.defaultSpan?.[1] ?? endFrame)])
  const endSpanNow = (startFrame: number): void =>
    setSpan([startFrame < clock.frame ? startFrame : (notes.defaultSpan?.[0] ?? startFrame), clock.frame])
  function setOwner(belongsTo: Note['belongsTo']): void {
    // Map notes have no span, because frame numbers do not carry over to other games on the map.
    if (belongsTo !== note.belongsTo)
      notes.saveNote({ ...note, belongsTo, span: belongsTo === 'map' ? null : notes.defaultSpan })
  }
</script>

<section class="section stack" aria-label={formatText('notes.selectedNote')}>
  <div class="row head">
    <h3 class="grow truncate">{getReplyLabel(note) || NOTE_TOOLS[note.kind].name}</h3>
    {#if notes.receivedIds.includes(note.id)}
      <button class="quiet" onclick={() => notes.addReply(note)}>
        <Reply size={15} />{formatText('lessons.reply')}
      </button>
    {/if}
    <IconButton
      icon={Trash}
      label={formatText('notes.deleteTheNote')}
      keys="Del"
      onclick={() => notes.removeNote(note)}
    />
  </div>
  {#if answeredNote}
    <button class="quiet item muted" onclick={() => notes.goToNote(answeredNote)}>
      <span class="truncate">{formatText('lessons.showAnswered', { text: getNoteName(answeredNote) })}</span>
    </button>
  {/if}
  <textarea
    aria-label={formatText('notes.noteWords')}
    placeholder={formatText('notes.whatShouldTheySee')}
    rows="2"
    maxlength={NOTE_LIMITS.text}
    onblur={notes.history.endMerge}
    bind:this={textArea}
    bind:value={() => note.text, (text) => notes.saveNote({ ...note, text }, 'text')}></textarea>
  {#if original}
    <button class="quiet item muted" onclick={() => notes.goToNote(original)}>
      {formatText('lessons.showOriginal')}
    </button>
  {/if}
  {#if outdatedSteps.length > 0}
    <p class="note row">
      <span class="grow">{formatText('lessons.outdatedSteps', { count: outdatedSteps.length })}</span>
      <button onclick={() => lessons.updateNoteCopies(outdatedSteps, [note])}>{formatText('lessons.update')}</button>
    </p>
  {/if}
  {#if step?.replay === game.entry.id && isNoteVisible(note, step.frame)}
    <label class="row">
      <input
        type="checkbox"
        bind:checked={
          () => step.notes.some(({ id }) => id === note.id),
          (isIncluded) => lessons.setNotesIncluded(step, [note], isIncluded)
        }
      />{formatText('notes.showInStep', { number: lessons.stepIndex + 1 })}
    </label>
  {/if}
  {#if note.kind === 'route'}<RouteFields {game} route={note} />{/if}
  {#if game.info.kind === 'replay'}
    <div class="field">
      <span>{formatText('notes.shown')}</span>
      <div class="row tabular-nums">
        <span class="grow truncate">
          {span ? span.map((frame) => game.formatTime(frame)).join(' – ') : formatText('notes.allGame')}
        </span>
        <label class="row always">
          <input
            type="checkbox"
            bind:checked={() => !span, (isAlwaysVisible) => setSpan(isAlwaysVisible ? null : notes.defaultSpan)}
          />{formatText('notes.always')}
        </label>
      </div>
      {#if span}
        <div class="row ends" title={formatText('notes.timeRangeHint')}>
          <button onclick={() => startSpanNow(span[1])}>{formatText('notes.startNow')}</button>
          <button onclick={() => endSpanNow(span[0])}>{formatText('notes.endNow')}</button>
        </div>
      {/if}
    </div>
    <div class="field">
      <span>{formatText('notes.belongsTo')}</span>
      <SegmentedControl
        label={formatText('notes.belongsTo')}
        bind:value={() => note.belongsTo, setOwner}
        options={[
          ['replay', formatText('notes.thisGame')],
          ['map', formatText('notes.theMap'), formatText('notes.showsEveryGameMap')],
        ]}
      />
    </div>
  {/if}
</section>

<style>
  section {
    gap: 6px;
    padding-top: 4px;
  }
  .head {
    margin: 0 -6px -4px 0;
  }
  textarea {
    resize: vertical;
  }
  .ends {
    grid-column: 2;
    gap: 4px;
  }
  .ends button {
    flex: 1;
    min-height: 24px;
    padding: 0;
  }
  .head button,
  .note button,
  .always {
    flex: none;
    gap: 5px;
  }
</style>
