<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import Pause from '@lucide/svelte/icons/pause'
  import Play from '@lucide/svelte/icons/play'
  import X from '@lucide/svelte/icons/x'
  import { isModalOpen } from '../app/shortcuts.svelte.ts'
  import { formatReplayTitle } from '../library/describe-entry.ts'
  import { NOTE_TOOLS } from '../notes/note-kinds.ts'
  import { Notes } from '../notes/notes.svelte.ts'
  import RouteTable from '../notes/RouteTable.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import LabeledProgress from '../ui/LabeledProgress.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { pageExport } from './page-export.svelte.ts'
  import { lessons, getLessonTitle } from './lessons.svelte.ts'
  import { showAdjacentStep } from './presenter.ts'
  import StepDrill from '../drills/StepDrill.svelte'

  const { game }: { game: GameSession } = $props()
  const { selected, steps, stepIndex, currentStep } = $derived(lessons)
  const caption = $derived(steps[stepIndex]?.caption ?? '')
  const { clock } = $derived(game)
  const notes = $derived(game.features.get(Notes))
  const DRAWING_TOOLS = ['arrow', 'circle', 'stroke'] as const
  const activeTool = $derived(game.panel === 'notes' && notes.tool !== 'select' ? notes.tool : null)

  function deselectTool(): void {
    notes.selectTool('select')
    game.panel = 'lesson'
  }
  function exitPresentation(): void {
    deselectTool()
    lessons.isPresenting = false
  }
  const KEY_HANDLERS: Record<string, () => unknown> = {
    ArrowLeft: () => showAdjacentStep(-1),
    ArrowRight: () => showAdjacentStep(1),
    Escape: () => (activeTool ? deselectTool() : exitPresentation()),
  }

  /** Runs in the capture phase, before the global shortcuts, which bind the same keys to seeking. */
  function handleKeydown(event: KeyboardEvent): void {
    if (!KEY_HANDLERS[event.key] || event.shiftKey || isModalOpen()) return
    event.preventDefault()
    KEY_HANDLERS[event.key]()
  }
</script>

<svelte:window onkeydowncapture={handleKeydown} />

<section
  class="presentation"
  aria-label={formatText('lessonPanel.presentation')}
  aria-busy={lessons.loadingStepCount > 0}
>
  <div class="row head">
    <strong class="tabular-nums">{stepIndex + 1} / {steps.length}</strong>
    <h1 class="truncate">{selected && getLessonTitle(selected)}</h1>
    <span class="grow muted truncate tabular-nums">
      {formatReplayTitle(game.info)}{game.clock.lastFrame > 0 ? ` · ${game.formatTime(game.clock.frame)}` : ''}
    </span>
    {#if game.players.length > 0}<span class="muted small">{formatText('label.unitsLabel')}</span><SourceBadge
        source={game.overview.source}
      />{/if}
    {#if pageExport.progress}
      <LabeledProgress progress={pageExport.progress} width={140} />
    {:else}
      {#if currentStep?.drill}<StepDrill replay={currentStep.replay} drill={currentStep.drill} hidesAnswers />{/if}
      {#each DRAWING_TOOLS as tool (tool)}
        {const { name, keys, icon } = $derived(NOTE_TOOLS[tool])}
        <IconButton
          {icon}
          {keys}
          label={name}
          pressed={activeTool === tool}
          onclick={() => (activeTool === tool ? deselectTool() : notes.selectTool(tool))}
        />
      {/each}
      {#if clock.lastFrame > 0}
        <IconButton
          icon={clock.isPlaying ? Pause : Play}
          label={clock.isPlaying ? formatText('label.pause') : formatText('lessonPanel.playFromHere')}
          keys="Space"
          onclick={() => (clock.isPlaying = !clock.isPlaying)}
        />
      {/if}
      <IconButton
        icon={ChevronLeft}
        label={formatText('lessonPanel.previousStep')}
        keys="←"
        disabled={stepIndex <= 0}
        onclick={() => showAdjacentStep(-1)}
      />
      <IconButton
        icon={ChevronRight}
        label={formatText('lessonPanel.nextStep')}
        keys="→"
        disabled={stepIndex === steps.length - 1}
        onclick={() => showAdjacentStep(1)}
      />
    {/if}
    <IconButton icon={X} label={formatText('lessonPanel.stopPresenting')} keys="Esc" onclick={exitPresentation} />
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long caption scrolls) -->
  <p class={{ long: caption.length > 280 }} dir="auto" aria-live="polite" tabindex="0">{caption}</p>
  {#if notes.comparison.rows.length > 0}<div class="routes floating">
      {#key game}<RouteTable {game} />{/key}
    </div>{/if}
</section>

<style>
  .presentation {
    position: relative;
    display: grid;
    grid-area: timeline;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: max(148px, 19vh);
    padding: 8px 16px 8px 28px;
    border-top: 1px solid var(--line);
    background: var(--pane);
  }
  .head {
    height: 32px;
    font-size: 15px;
  }
  strong {
    flex: none;
    color: var(--accent);
  }
  h1 {
    margin: 0 6px;
    font-size: inherit;
    font-weight: 600;
  }
  p {
    overflow-y: auto;
    font-size: max(24px, 3.2vh);
    line-height: 1.3;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .long {
    font-size: max(18px, 2.4vh);
  }

  .routes {
    position: absolute;
    right: 10px;
    bottom: calc(100% + 10px);
    width: 24em;
    padding: 0.5em 0.9em 0.2em;
    font-size: max(16px, 2vh);
  }
</style>
