<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down'
  import Globe from '@lucide/svelte/icons/globe'
  import Play from '@lucide/svelte/icons/play'
  import Plus from '@lucide/svelte/icons/plus'
  import Trash from '@lucide/svelte/icons/trash-2'
  import { untrack } from 'svelte'
  import { NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
  import { addShortcuts, isEscapeKey } from '../app/shortcuts.svelte.ts'
  import SaveStatus from '../notes/SaveStatus.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import UndoRedo from '../ui/UndoRedo.svelte'
  import { exportLesson } from './lesson-file-export.svelte.ts'
  import { pageExport } from './page-export.svelte.ts'
  import { lessons, getLessonTitle } from './lessons.svelte.ts'
  import { addStepFromView, startPresentation, navigateHistory } from './presenter.ts'
  import StepRow from './StepRow.svelte'

  const { game }: { game: GameSession } = $props()
  const { selected, steps, history } = $derived(lessons)
  const gameLessons = $derived(lessons.findByReplay(game.entry.id))
  const groups = $derived({
    [formatText('lessonPanel.lessonsWithGame')]: gameLessons,
    [formatText('lessonPanel.otherLessons')]: lessons.all.filter((lesson) => !gameLessons.includes(lesson)),
  })

  const isForOtherStudent = $derived(selected !== undefined && !lessons.isSelectedForView(game))

  let titleAtFocus = ''

  function addStepToLesson(id: string): void {
    lessons.chooseLesson(id, game)
    addStepFromView(game)
  }

  function cancelRenameOnEscape(event: KeyboardEvent): void {
    if (isEscapeKey(event) && selected?.title !== titleAtFocus) lessons.updateLesson({ title: titleAtFocus })
  }

  untrack(() => lessons.selectLessonForGame(game))

  addShortcuts(formatText('lessonPanel.lesson'), [
    { keys: 'Mod+Z', label: formatText('label.undo'), run: () => navigateHistory('undo') },
    { keys: 'Mod+Shift+Z', label: formatText('label.redo'), run: () => navigateHistory('redo') },
    { keys: 'Mod+Y', label: formatText('label.redo'), run: () => navigateHistory('redo') },
  ])
</script>

<div class="panel">
  {#if lessons.all.length > 0 || history.canUndo || history.canRedo}
    <section class="section stack">
      <div class="row which">
        <select
          class="grow truncate"
          aria-label={formatText('lessonPanel.whichLesson')}
          bind:value={() => selected?.id ?? '', (id) => lessons.chooseLesson(id, game)}
        >
          <option value="">{formatText('lessonPanel.newLesson')}</option>
          {#each Object.entries(groups).filter(([, groupLessons]) => groupLessons.length > 0) as [label, groupLessons] (label)}
            <optgroup {label}>
              {#each groupLessons as lesson (lesson.id)}<option value={lesson.id}>
                  {getLessonTitle(lesson)}
                </option>{/each}
            </optgroup>
          {/each}
        </select>
        {#if selected}
          <IconButton
            icon={Plus}
            label={formatText('lessonPanel.startNewLesson')}
            onclick={() => lessons.chooseLesson('', game)}
          />
          <IconButton
            icon={Trash}
            label={formatText('lessonPanel.deleteTheLesson')}
            onclick={() => lessons.remove(selected)}
          />
        {/if}
        <UndoRedo {history} onaction={navigateHistory} />
      </div>
      {#if selected}
        <div class="row">
          <input
            class="grow"
            type="text"
            aria-label={formatText('lessonPanel.title')}
            placeholder={formatText('lessonPanel.giveTitle')}
            maxlength={NOTE_LIMITS.title}
            onfocus={() => (titleAtFocus = selected.title)}
            onblur={history.endMerge}
            onkeydown={cancelRenameOnEscape}
            bind:value={() => selected.title, (title) => lessons.updateLesson({ title }, 'title')}
          />
          <SaveStatus />
        </div>
      {/if}
    </section>
  {/if}

  <div class="grow stack steps">
    {#if steps.length > 0}
      <ol aria-label={formatText('lessonPanel.steps')}>
        {#each steps as step, index (step.id)}<StepRow {game} {step} {index} />{/each}
      </ol>
    {:else}
      <p class="muted">
        {formatText('lessonPanel.introduction')}
      </p>
      <p class="muted">{formatText('lessonPanel.sharingHint')}</p>
    {/if}
    <button class={['add', { primary: steps.length === 0 }]} title="Shift+S" onclick={() => addStepFromView(game)}>
      <Plus size={15} />
      <span class="truncate">
        {isForOtherStudent
          ? formatText('lessonPanel.addStepForPlayer', { player: game.getPlayerName(game.player) })
          : formatText('lessonPanel.addViewStep')}
      </span>
    </button>
    {#if selected && isForOtherStudent}
      <button class="add quiet" onclick={() => addStepToLesson(selected.id)}>
        {formatText('lessonPanel.addStepHere')}
      </button>
    {/if}
  </div>

  {#if selected && steps.length > 0}
    <div class="row foot">
      <button class="primary grow" title={formatText('lessonPanel.presentLessonHint')} onclick={startPresentation}>
        <Play size={14} fill="currentColor" />{formatText('lessonPanel.present')}
      </button>
      <button title={formatText('lessonPanel.fileHint')} onclick={() => exportLesson(selected)}>
        <FileDown size={15} />{formatText('label.file')}
      </button>
      <button title={formatText('lessonPanel.oneWebPageOpens')} onclick={() => pageExport.start(game, selected)}>
        <Globe size={15} />{formatText('lessonPanel.page')}
      </button>
    </div>
  {/if}
</div>

<style>
  .panel {
    display: flex;
    flex-direction: column;
    min-height: 100%;
  }
  .which {
    gap: 2px;
  }
  .steps {
    padding: 8px 6px 12px;
  }
  p,
  .add {
    margin: 4px 8px 0;
  }
  .foot {
    position: sticky;
    bottom: 0;
    gap: 6px;
    padding: 10px 14px;
    border-top: 1px solid var(--line);
    background: var(--pane);
  }
</style>
