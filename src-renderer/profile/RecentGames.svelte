<script lang="ts">
  import { describeFindingKind } from '../../src-main/presentation/profile-text.ts'
  import type { Profile } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { openMoment } from '../library/open-entry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { formatDate } from '../ui/format.ts'

  const { games }: { games: Profile['recentGames'] } = $props()
</script>

<section class="stack">
  <h3>{formatText('profile.recentGames')}</h3>
  <ul class="card">
    {#each games as { replayId, slot, result, matchup, opponents, mapName, seconds, playedAt, opening, topFinding } (replayId + slot)}
      <li>
        <button class="quiet item" onclick={() => openMoment({ replayId, slot, frame: 0, seconds: 0, position: null })}>
          <span class={['small result', result]}>{formatText('profile.result', { result: result ?? 'unknown' })}</span>
          <span class="truncate">
            {formatText('profile.recentGame', { matchup, opponents, mapName, count: opponents.length })}
          </span>
          <span class="muted small">{formatDate(playedAt)}</span>
          <span class="muted small truncate facts">
            {[
              formatMessage({ clockSeconds: seconds }),
              opening,
              topFinding && formatMessage(describeFindingKind(topFinding)),
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  .card {
    padding: 4px;
  }
  button.item {
    display: grid;
    grid-template-columns: 30px minmax(0, 1fr) auto;
    gap: 0 10px;
    padding-block: 4px;
  }
  .result {
    color: var(--muted);
  }
  .win {
    color: var(--accent);
  }
  .loss {
    color: var(--danger);
  }
  .facts {
    grid-column: 2 / -1;
  }
</style>
