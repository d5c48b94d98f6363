<script lang="ts">
  import {
    describeFindingKind,
    describeMeanImpact,
    describePattern,
    PATTERN_GAME_COUNT,
  } from '../../src-main/presentation/profile-text.ts'
  import type { Profile } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText } from '../ui/format-text.ts'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import MistakeCard from './MistakeCard.svelte'

  const { profile }: { profile: Profile } = $props()
  const COLLAPSED_COUNT = 5

  let selectedPeriod = $state<'recent' | 'all' | null>(null)
  let isExpanded = $state(false)
  // With few games, all of them are recent, and dividing them by matchup would hide what recurs in all.
  const hasOlderGames = $derived(profile.analysedCount > PATTERN_GAME_COUNT)
  const period = $derived(selectedPeriod ?? (hasOlderGames && profile.patterns.length > 0 ? 'recent' : 'all'))
  const mistakes = $derived(
    period === 'recent'
      ? profile.patterns.map((pattern) => ({
          ...pattern,
          key: pattern.game + pattern.matchup + pattern.kind,
          text: formatMessage(describePattern(pattern)),
        }))
      : profile.recurringFindings.map((finding) => ({
          ...finding,
          key: finding.kind,
          sampleSize: profile.analysedCount,
          text: formatText('profile.recurringFinding', {
            mistake: describeFindingKind(finding.kind),
            gameCount: finding.gameCount,
            total: profile.analysedCount,
          }),
        })),
  )
</script>

<section class="stack">
  <div class="row heading">
    <h3 class="grow">{formatText('profile.mistakes')}</h3>
    {#if profile.recurringFindings.length > 0}
      <SegmentedControl
        label={formatText('profile.period')}
        bind:value={() => period, (value) => (selectedPeriod = value)}
        options={[
          ['recent', formatText('profile.lately')],
          ['all', formatText('profile.allTime')],
        ]}
      />
    {/if}
  </div>
  <ol class="stack">
    {#each isExpanded ? mistakes : mistakes.slice(0, COLLAPSED_COUNT) as { key, text, impact, sampleSize, moments } (key)}
      <MistakeCard
        {text}
        {moments}
        cost={impact > 0 ? formatMessage(describeMeanImpact(impact, sampleSize)) : ''}
        share={impact / (mistakes[0].impact || 1)}
      />
    {:else}
      <li class="card muted">{formatText('profile.noMistakes', { analysedCount: profile.analysedCount })}</li>
    {/each}
  </ol>
  {#if !isExpanded && mistakes.length > COLLAPSED_COUNT}
    <button class="quiet muted" onclick={() => (isExpanded = true)}>
      {formatText('profile.moreRows', { count: mistakes.length - COLLAPSED_COUNT })}
    </button>
  {/if}
</section>

<style>
  .heading {
    height: 16px;
  }
</style>
