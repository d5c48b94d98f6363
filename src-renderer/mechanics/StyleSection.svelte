<script lang="ts">
  import { formatError } from '../../src-preload/contract/shared-values.ts'
  import { service } from '../app/service.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import MechanicsCharts from './MechanicsCharts.svelte'

  const { game }: { game: GameSession } = $props()
  const request = $derived(service.getPlayerStyles({ analysisKey: game.analysisKey }))
  const title = $derived(formatText('mechanics.title', { player: game.getPlayerName(game.player) }))
</script>

<section class="section stack" aria-label={title}>
  <h3 class="truncate">{title}</h3>
  {#await request}
    <p class="muted small">{formatText('mechanics.loading')}</p>
  {:then styles}
    {const style = $derived(styles.find(({ slot }) => slot === game.player))}
    {#if style?.strategies.length}
      <div class="row">
        <p class="grow" data-testid="strategies">{style.strategies.map(formatName).join(' · ')}</p>
        {#if game.players[0].opener.source === 'estimated'}<SourceBadge source="estimated" />{/if}
      </div>
    {/if}
    {#if style?.mechanics}
      <MechanicsCharts {game} mechanics={style.mechanics} />
    {:else}
      <p class="muted small">{formatText('mechanics.unknown')}</p>
    {/if}
  {:catch error}
    <p class="note">{formatError(error)}</p>
  {/await}
</section>
