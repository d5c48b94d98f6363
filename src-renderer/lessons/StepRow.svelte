<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down'
  import ArrowUp from '@lucide/svelte/icons/arrow-up'
  import Camera from '@lucide/svelte/icons/camera'
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import Trash from '@lucide/svelte/icons/trash-2'
  import { tick } from 'svelte'
  import type { Note, Step } from '../../src-preload/contract/index.ts'
  import { isSameNote, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { getNoteName } from '../notes/note-kinds.ts'
  import { isNoteVisible } from '../notes/note-shapes.ts'
  import { Notes } from '../notes/notes.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { captureStepView, listForeignNotes } from './foreign-notes.ts'
  import { lessons } from './lessons.svelte.ts'
  import { showStep } from './presenter.ts'
  import StepDrill from '../drills/StepDrill.svelte'

  const { game, step, index }: { game: GameSession; step: Step; index: number } = $props()
  const notes = getFeature(Notes)
  const isCurrent = $derived(step.id === lessons.stepId)
  const isInOpenGame = $derived(step.replay === game.entry.id)
  const stepNoteIds = $derived(new Set(step.notes.map(({ id }) => id)))
  const candidateNotes = $derived(
    [...step.notes, ...notes.all.filter((note) => !stepNoteIds.has(note.id) && isNoteVisible(note, step.frame))].sort(
      (a, b) => getNoteName(a).localeCompare(getNoteName(b)) || a.id.localeCompare(b.id),
    ),
  )
  /** The current versions of the notes that were edited after the step copied them. */
  const changedNotes = $derived(
    step.notes.flatMap((copy) => {
      const note = notes.findNote(copy.id)
      return note && !isSameNote(note, copy) ? [note] : []
    }),
  )
  const isAtStepTime = $derived(isCurrent && isInOpenGame && game.clock.frame === step.frame)
  const foreignNotes = $derived(new Set(isAtStepTime ? listForeignNotes(game) : []))
  /** Visible notes that the step does not include, because they were drawn after it was captured. */
  const missingNotes = $derived(
    isAtStepTime ? notes.visible.filter((note) => !stepNoteIds.has(note.id) && !foreignNotes.has(note)) : [],
  )
  const gameNumber = $derived([...new Set(lessons.steps.map(({ replay }) => replay))].indexOf(step.replay) + 1)
  let isNoteListOpen = $state(false)

  function setNoteIncluded(note: Note, isIncluded: boolean): void {
    lessons.setNotesIncluded(step, [note], isIncluded)
    void showStep(lessons.currentStep)
  }

  function updateChangedNotes(): void {
    lessons.updateNoteCopies([step], changedNotes)
    void showStep(lessons.currentStep)
  }

  function focusCaptionIfRequested(textarea: HTMLTextAreaElement): void {
    if (!lessons.shouldFocusCaption) return
    lessons.shouldFocusCaption = false
    void tick().then(() => (textarea.focus(), textarea.select()))
  }

  function removeArmyMove(): void {
    lessons.updateStep({ ...step, move: null })
    void showStep(lessons.currentStep)
  }

  function recaptureView(): void {
    const { heatmap, stateFile, recording, ...otherFields } = step
    lessons.updateStep({ ...otherFields, ...captureStepView(game) })
    messages.showSuccess(formatText('lessonPanel.stepUpdated', { number: index + 1 }))
  }
</script>

<li class={{ current: isCurrent }} {@attach (item) => void (isCurrent && item.scrollIntoView({ block: 'nearest' }))}>
  <button class="quiet item" aria-current={isCurrent} onclick={() => showStep(step)}>
    <span class="number tabular-nums">{index + 1}</span>
    <span class={['grow truncate', { muted: !step.caption }]}>
      {step.caption || formatText('lessonPanel.noCaptionYet')}
    </span>
    <span class="muted small tabular-nums">
      {!isInOpenGame
        ? formatText('lessonPanel.gameNumber', { gameNumber })
        : game.clock.lastFrame > 0
          ? game.formatTime(step.frame)
          : ''}
    </span>
  </button>
  {#if isCurrent}
    <div class="stack editor">
      <textarea
        aria-label={formatText('lessonPanel.captionStepNumber', { number: index + 1 })}
        placeholder={formatText('lessonPanel.whatDoesStepTeach')}
        rows="3"
        maxlength={NOTE_LIMITS.text}
        onblur={lessons.history.endMerge}
        {@attach focusCaptionIfRequested}
        bind:value={() => step.caption, (caption) => lessons.updateStep({ ...step, caption }, step.id)}></textarea>
      {#if step.drill}<StepDrill replay={step.replay} drill={step.drill} />{/if}
      {#if missingNotes.length > 0}
        <p class="note row">
          <span class="grow">{formatText('lessonPanel.missingNotes', { count: missingNotes.length })}</span>
          <button onclick={() => lessons.setNotesIncluded(step, missingNotes, true)}>
            {formatText('label.add')}
          </button>
        </p>
      {/if}
      {#if foreignNotes.size > 0}
        <p class="muted small">{formatText('lessonPanel.foreignNotes', { count: foreignNotes.size })}</p>
      {/if}
      {#if changedNotes.length > 0}
        <p class="note row">
          <span class="grow">{formatText('lessons.changedNotes', { count: changedNotes.length })}</span>
          <button onclick={updateChangedNotes}>{formatText('lessons.update')}</button>
        </p>
      {/if}
      <div class="row actions">
        <button class="quiet" title={formatText('lessonPanel.useViewHint')} onclick={recaptureView}>
          <Camera size={15} />{formatText('lessonPanel.useThisView')}
        </button>
        <span class="grow"></span>
        <IconButton
          icon={ArrowUp}
          label={formatText('lessonPanel.moveStepUp')}
          disabled={index === 0}
          onclick={() => lessons.moveStep(index, -1)}
        />
        <IconButton
          icon={ArrowDown}
          label={formatText('lessonPanel.moveStepDown')}
          disabled={index === lessons.steps.length - 1}
          onclick={() => lessons.moveStep(index, 1)}
        />
        <IconButton
          icon={Trash}
          label={formatText('lessonPanel.removeTheStep')}
          onclick={() => lessons.removeStep(step)}
        />
      </div>
      {#if step.move}
        <button class="quiet item muted" onclick={removeArmyMove}>
          <EyeOff size={15} />{formatText('lessonPanel.leaveOutArmyMove')}
        </button>
      {/if}
      {#if isInOpenGame && candidateNotes.length > 0}
        <details bind:open={isNoteListOpen}>
          <summary>
            {formatText('lessonPanel.shownNoteCount', {
              count: candidateNotes.filter(({ id }) => stepNoteIds.has(id)).length,
              total: candidateNotes.length,
            })}
          </summary>
          {#each isNoteListOpen ? candidateNotes : [] as note (note.id)}
            <label class="row choice">
              <input
                type="checkbox"
                bind:checked={() => stepNoteIds.has(note.id), (isIncluded) => setNoteIncluded(note, isIncluded)}
              />
              <span class="swatch" style:background={note.color}></span>
              <span class="truncate">{getNoteName(note)}</span>
            </label>
          {/each}
        </details>
      {/if}
    </div>
  {/if}
</li>

<style>
  li {
    scroll-margin-bottom: 100px;
  }
  button.item {
    gap: 10px;
  }
  .number {
    flex: none;
    min-width: 20px;
    border-radius: 10px;
    background: var(--hover);
    font-size: 11px;
    font-weight: 600;
    line-height: 20px;
    text-align: center;
  }
  .current .number {
    background: var(--accent);
    color: var(--on-accent);
  }
  .editor {
    gap: 4px;
    padding: 6px 8px 10px;
  }
  textarea {
    min-height: 64px;
    max-height: 40vh;
    resize: vertical;
    field-sizing: content;
  }
  .note button {
    flex: none;
  }
  .actions {
    gap: 2px;
  }
  .actions > button {
    padding: 0 6px;
  }
  .choice {
    min-height: 26px;
  }
</style>
