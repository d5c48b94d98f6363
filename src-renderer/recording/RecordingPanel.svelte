<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import X from '@lucide/svelte/icons/x'
  import { BELIEF_COLORS, getPlanColor } from '../../src-main/presentation/marks/recording-marks.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { BotRecording } from './bot-recording.svelte.ts'

  const MAX_LISTED_CALLS = 100

  const { game }: { game: GameSession } = $props()
  const botRecording = getFeature(BotRecording)
  const { recording, step, queryStep, enemies, otherMapName } = $derived(botRecording)
  const rememberedCount = $derived(enemies.filter(({ ageSeconds }) => ageSeconds > 0).length)
  const calls = $derived(queryStep?.calls ?? [])
  const totalMs = $derived(calls.reduce((sum, { milliseconds }) => sum + milliseconds, 0))
  const errorFrame = $derived(botRecording.findStepFrame(1, true))

  function seekStep(direction: 1 | -1): void {
    game.clock.seek(botRecording.findStepFrame(direction) ?? game.clock.frame)
  }
</script>

{#if recording}
  <section class="section stack">
    <div class="row">
      <h3 class="grow truncate" style:text-transform="none" title={recording.file.name}>{recording.file.name}</h3>
      <IconButton icon={ChevronLeft} label={formatText('recording.previous')} onclick={() => seekStep(-1)} />
      <IconButton icon={ChevronRight} label={formatText('recording.next')} onclick={() => seekStep(1)} />
      <IconButton icon={X} label={formatText('recording.close')} onclick={botRecording.closeRecording} />
    </div>
    {#if otherMapName}
      <p class="small failure">{formatText('recording.otherMapName', { name: otherMapName })}</p>
    {/if}
    {#if recording.isTruncated}
      <p class="small muted">
        {formatText('recording.truncated', { time: game.formatTime(recording.steps.at(-1)?.frame ?? 0) })}
      </p>
    {/if}
    {#if errorFrame !== undefined}
      <button onclick={() => game.clock.seek(errorFrame)}>
        {formatText('recording.nextError', { time: game.formatTime(errorFrame) })}
      </button>
    {/if}
  </section>

  <section class="section stack">
    {#if step}
      <h3>{formatText('recording.belief', { frame: step.frame })}</h3>
      <p class="row small">
        <span class="ring" style:color={BELIEF_COLORS.visible}></span>
        {formatText('recording.visible', { count: enemies.length - rememberedCount })}
      </p>
      <p class="row small">
        <span class="ring dashed" style:color={BELIEF_COLORS.remembered}></span>
        {formatText('recording.remembered', { count: rememberedCount })}
      </p>
    {:else}
      <p class="muted">{formatText('recording.notStarted', { time: game.formatTime(recording.steps[0].frame) })}</p>
    {/if}
  </section>

  <section class="section stack">
    {#if queryStep}
      <h3>
        {formatText('recording.calls', {
          frame: queryStep.frame,
          count: calls.length,
          milliseconds: totalMs.toFixed(1),
        })}
      </h3>
      <ul>
        {#each calls.slice(0, MAX_LISTED_CALLS) as call (call)}
          {const { method, milliseconds, paths, error, unit, status, exposure } = $derived(call)}
          <li>
            <button
              class="item quiet"
              onpointerenter={() => (botRecording.hoveredCall = call)}
              onpointerleave={() => (botRecording.hoveredCall = null)}
              onfocus={() => (botRecording.hoveredCall = call)}
              onblur={() => (botRecording.hoveredCall = null)}
              onclick={() => botRecording.showCall(call)}
            >
              <span class="row">
                <span class="line" style:background={paths.length > 0 ? getPlanColor(method) : 'none'}></span>
                <span class="grow">{method}</span>
                <span class="small muted tabular-nums">
                  {formatText('recording.duration', { milliseconds: milliseconds.toFixed(2) })}
                </span>
              </span>
              {#if error}
                <span class="detail small failure">{error}</span>
              {:else if unit && status}
                <span class="detail small muted">
                  {formatText('recording.route', {
                    unit: formatName(game.rules.units.find(({ name }) => name === unit)?.label ?? String(unit)),
                    status: String(status),
                    hitPoints: exposure === undefined ? 'unknown' : Math.ceil(exposure),
                  })}
                </span>
              {/if}
            </button>
          </li>
        {/each}
      </ul>
      {#if calls.length > MAX_LISTED_CALLS}
        <p class="small muted">{formatText('common.moreItems', { count: calls.length - MAX_LISTED_CALLS })}</p>
      {/if}
    {:else}
      <p class="muted">{formatText('recording.noCalls')}</p>
    {/if}
  </section>
{/if}

<style>
  .ring {
    flex: none;
    width: 12px;
    height: 12px;
    border: 2px solid;
    border-radius: 50%;
  }
  .dashed {
    border-style: dashed;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  button.item {
    display: block;
    width: 100%;
    height: auto;
    padding: 4px 6px;
    text-align: left;
    white-space: normal;
  }
  .line {
    flex: none;
    width: 14px;
    height: 3px;
    border-radius: 2px;
  }
  .detail {
    display: block;
    padding-left: 22px;
  }
  .failure {
    color: var(--danger);
  }
</style>
