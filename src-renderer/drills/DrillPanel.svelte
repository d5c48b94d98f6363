<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { PRIORITY_CHOICES } from '../../src-main/analysis/model/notes/drill-choices.ts'
  import { isPassingScore, formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { addShortcuts } from '../app/shortcuts.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import UnitIcon from '../ui/UnitIcon.svelte'
  import { OUTCOME_COLORS } from './drill-marks.ts'
  import { DrillMode } from './drill-mode.svelte.ts'
  import { drillSchedule } from './drill-schedule.svelte.ts'
  import { OUTCOME_NAMES, type DrillSession } from './drill-session.svelte.ts'
  import { formatDrillPrompt, formatDrillTitle, formatDueTime } from './drill-text.ts'

  const { game, session }: { game: GameSession; session: DrillSession } = $props()
  const mode = getFeature(DrillMode)
  const { drill, result, author, placementTool } = $derived(session)

  function handleEscape(): void {
    if (placementTool.activeType === null || !session.isAnswering) mode.stopDrill()
    else placementTool.activeType = null
  }
  // Exclusive, because the game's other shortcuts move the time and reveal the enemy.
  addShortcuts(
    formatText('drill.mode'),
    [
      { keys: 'Escape', label: formatText('drill.leave'), run: handleEscape },
      { keys: 'Enter', label: formatText('drill.check'), run: () => session.submitAnswer() },
      { keys: 'Mod+Z', label: formatText('drill.undo'), run: () => session.undo() },
      {
        keys: 'F',
        label: formatText('drill.fight'),
        run: () => session.submitAnswer({ kind: 'fight', choice: 'fight' }),
      },
      {
        keys: 'R',
        label: formatText('drill.retreat'),
        run: () => session.submitAnswer({ kind: 'fight', choice: 'retreat' }),
      },
    ],
    { isExclusive: true },
  )
</script>

<section
  class="stack drill"
  aria-label={formatText('drill.mode')}
  aria-busy={session.isScoring}
  tabindex="-1"
  {@attach (panel) => panel.focus()}
>
  <div class="row">
    <h2 class="grow">{formatDrillTitle(drill)}</h2>
    <IconButton icon={X} label={formatText('drill.leave')} keys="Esc" onclick={() => mode.stopDrill()} />
  </div>
  <p class="row muted small">
    <span class="swatch" style:background={game.getPlayerColor(drill.player)}></span>
    {formatText('drill.viewpoint', {
      player: game.getPlayerName(drill.player),
      time: game.formatTime(drill.frame),
      source: game.overview.source,
    })}
  </p>
  <p class="prompt">{formatDrillPrompt(game.rules, drill)}</p>

  {#if result}
    {const isPassed = $derived(isPassingScore(result.score))}
    <div class={['card verdict', { passed: isPassed }]} role="status">
      <strong>{formatText('drill.verdict', { isPassed, percent: Math.round(100 * result.score) })}</strong>
      {#if result.dueAt}<span class="muted small">{formatDueTime(result.dueAt)}</span>{/if}
    </div>
    {#each OUTCOME_NAMES as name (name)}
      <button
        class="item outcome"
        aria-pressed={session.shownOutcome === name}
        onclick={() => (session.shownOutcome = name)}
      >
        <span class="swatch" style:background={OUTCOME_COLORS[name]}></span>
        <span class="grow">
          <b>
            {name === 'answer' && author !== null
              ? author || formatText('drill.student')
              : formatText('drill.outcome', { name })}
          </b>
          {formatMessage(result[name].message)}
        </span>
      </button>
    {/each}
    <div class="row wrap">
      {#if drillSchedule.dueEntries.length > 0}
        <button class="primary" onclick={drillSchedule.startNextDrill}>
          {formatText('drill.next', { count: drillSchedule.dueEntries.length })}
        </button>
      {/if}
      <button onclick={() => mode.startDrill(drill)}>
        {formatText(author === null ? 'drill.retry' : 'drill.tryYourself')}
      </button>
      <button onclick={() => mode.stopDrill(true)}>{formatText('drill.watch')}</button>
    </div>
  {:else if drill.kind === 'fight'}
    <div class="row choices">
      {#each ['fight', 'retreat'] as const as choice (choice)}
        <button
          class="grow"
          disabled={!session.isAnswering}
          onclick={() => session.submitAnswer({ kind: 'fight', choice })}
        >
          {formatText(choice === 'fight' ? 'drill.fight' : 'drill.retreat')}
        </button>
      {/each}
    </div>
  {:else if drill.kind === 'priority'}
    <div class="stack choices">
      {#each PRIORITY_CHOICES as choice (choice)}
        <button disabled={!session.isAnswering} onclick={() => session.submitAnswer({ kind: 'priority', choice })}>
          {formatText('drill.priorityChoice', { choice })}
        </button>
      {/each}
    </div>
  {:else}
    {#each session.remainingCounts as [type, count] (type)}
      <button
        class="item"
        aria-pressed={placementTool.activeType === type}
        disabled={count <= 0}
        onclick={() => (placementTool.activeType = type)}
      >
        <UnitIcon type={game.rules.units[type]} color={game.getPlayerColor(drill.player)} size={28} isDecorative />
        <span class="grow">{formatName(game.rules.units[type].label)}</span>
        <span class="muted small">{formatText('drill.remaining', { count })}</span>
      </button>
    {/each}
    <div class="row">
      <button class="primary grow" disabled={!session.canSubmit} onclick={() => session.submitAnswer()}>
        {formatText('drill.check')}
      </button>
      <button disabled={session.via.length === 0 && !session.draft.canUndo} onclick={() => session.undo()}>
        {formatText('drill.undo')}
      </button>
    </div>
  {/if}
  <button class="quiet muted lesson" onclick={() => mode.addToLesson(drill)}>{formatText('drill.addToLesson')}</button>
</section>

<style>
  .drill {
    display: flex;
    flex-direction: column;
    grid-area: panel;
    gap: 10px;
    width: 320px;
    padding: 12px 14px;
    overflow: hidden auto;
    border-left: 1px solid var(--line);
    outline: 0;
    background: var(--pane);
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: 18px;
    font-weight: 600;
  }
  .prompt {
    margin-bottom: 4px;
    font-size: 15px;
  }
  .verdict {
    display: grid;
    gap: 2px;
    border-left: 3px solid var(--danger);
    font-size: 16px;
  }
  .passed {
    border-left-color: var(--accent);
  }
  button.outcome {
    flex: none;
    gap: 10px;
    padding: 8px 10px;
    color: var(--text);
  }
  b {
    display: block;
    font-weight: 600;
  }
  .choices button {
    min-height: 44px;
    font-size: 15px;
  }
  .lesson {
    margin-top: auto;
  }
</style>
