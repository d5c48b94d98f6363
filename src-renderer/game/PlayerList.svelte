<script lang="ts">
  import ChartLine from '@lucide/svelte/icons/chart-line'
  import Trophy from '@lucide/svelte/icons/trophy'

  import { getAccountKey } from '../../src-main/analysis/model/account.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import { getWinnerTeam } from '../library/describe-entry.ts'
  import { library } from '../library/library.svelte.ts'

  import type { GameSession } from '../session/game-session.svelte.ts'
  import { profiles } from '../profile/profiles.svelte.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import SourceBadge from '../ui/SourceBadge.svelte'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'

  const { game }: { game: GameSession } = $props()
  const { winner, players } = $derived(game.info)
  const observerNames = $derived(players.filter(({ observer }) => observer).map(({ name }) => name))
  const teams = $derived([...new Set(game.players.map(({ team }) => team))])
  const formatTeamNames = (team: number | null): string =>
    game.players.flatMap((player) => (player.team === team ? player.name : [])).join(', ')

  function setWinner(team: number | null): void {
    // Captured, because the `game` prop may change before the response arrives.
    const targetGame = game
    service
      .setWinner({ id: targetGame.entry.id, team })
      .then((entry) => (targetGame.entry = entry), messages.reportError)
  }
</script>

<section class="section stack">
  <div class="row">
    <h3 class="grow">{formatText('gamePanel.playersAndOpeners')}</h3>
    <SourceBadge source={game.players[0].opener.source} />
  </div>
  {#each teams as team (team)}
    <ul class={{ team: teams.length < game.players.length }}>
      {#each game.players.filter((player) => player.team === team) as player (player.slot)}
        {const { name, race, apm, color, computer, opener } = $derived(player)}
        <li>
          <div class="row">
            <span class="swatch" style:background={color}></span>
            <span class="truncate" title={name}>{name}</span>
            {#if team === getWinnerTeam(game.entry)}<Trophy size={13} color="var(--warning)" />{/if}
            <span class="grow"></span>
            <IconButton
              icon={ChartLine}
              label={formatText('profile.open', { name })}
              onclick={() => profiles.showProfile(getAccountKey(player))}
            />
            <button
              class="compact small"
              aria-label={formatText('gamePanel.nameIsMe', { name })}
              aria-pressed={library.myNames.includes(name)}
              title={formatText('gamePanel.ownPlayerHint')}
              onclick={() => game.toggleOwnPlayer(player)}
            >
              {formatText('gamePanel.me')}
            </button>
          </div>
          <p class="muted small facts">
            {[
              formatName(race),
              computer ? formatText('gamePanel.computer') : apm > 0 && `${Math.round(apm)} APM`,
              formatName(opener.buildings),
            ]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </li>
      {/each}
    </ul>
  {/each}
  {#if observerNames.length > 0}<p class="muted small">
      {formatText('gamePanel.observedBy', { observerNames: observerNames.join(', ') })}
    </p>{/if}
  <label class="field">
    <span>{formatText('gamePanel.winner')}</span>
    <select bind:value={() => game.entry.winnerTeam, setWinner}>
      <option value={null}>
        {winner.team === null
          ? formatText('gamePanel.unknown')
          : formatText('gamePanel.inferredWinner', { names: formatTeamNames(winner.team), source: winner.source })}
      </option>
      {#each teams as team (team)}<option value={team}>
          {formatText('gamePanel.chosenWinner', { team: formatTeamNames(team) })}
        </option>{/each}
    </select>
  </label>
  {#if game.entry.winnerTeam === null}<p class="muted small">
      {formatMessage(winner.reason)}
      {#if winner.team !== null}<SourceBadge source={winner.source} />{/if}
    </p>{/if}
</section>

<style>
  .team {
    padding-left: 8px;
    border-left: 2px solid var(--line);
  }

  .facts {
    margin: -2px 0 2px 18px;
  }
</style>
