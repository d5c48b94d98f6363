<script lang="ts">
  import Swords from '@lucide/svelte/icons/swords'
  import Users from '@lucide/svelte/icons/users'
  import { getAccountId } from '../../src-main/analysis/model/account.ts'
  import { describeRecord, formatWinRate, listProfileCaveats } from '../../src-main/presentation/profile-text.ts'
  import type { Profile } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText } from '../ui/format-text.ts'
  import NamesDialog from './NamesDialog.svelte'
  import { profiles } from './profiles.svelte.ts'

  const { account, profile, onopenreport }: { account: string; profile: Profile; onopenreport: () => void } = $props()
  const MAX_SHOWN_MATCHUPS = 9

  let isNamesDialogOpen = $state(false)
  const { scope } = $derived(profiles)
  const { games, matchups } = $derived(profile.scopes)
  const otherNames = $derived([
    ...profile.names.slice(1),
    ...profile.accounts.flatMap(({ key }) => getAccountId(key) ?? []),
  ])
  // A player whose last game is removed keeps the name, since an account key is in lower case.
  let lastName: string | undefined
  const name = $derived.by(() => {
    lastName = profile.names.at(0) ?? lastName
    return lastName ?? account.replace(/^\w+:/, '')
  })
  const caveats = $derived(listProfileCaveats(profile))
</script>

{#snippet scopeButton(text: string, isPressed: boolean, newScope: typeof scope)}
  <button class="compact" aria-pressed={isPressed} onclick={() => (profiles.scope = newScope)}>{text}</button>
{/snippet}

<header class="stack">
  <div class="row title">
    <h2 class="truncate">{name}</h2>
    {#if otherNames.length > 0}<span class="muted truncate aliases">{otherNames.join(' · ')}</span>{/if}
    {#if profile.accounts.length > 0}
      <button class="compact" onclick={() => (isNamesDialogOpen = true)}>
        <Users size={14} />{formatText('profile.editNames')}
      </button>
    {/if}
    {#if profile.gameCount > 0}
      <button class="compact" onclick={onopenreport}><Swords size={14} />{formatText('opponent.report')}</button>
    {/if}
  </div>
  {#if profile.gameCount > 0}
    <p class="record tabular-nums">
      {formatMessage(describeRecord(profile))} <span class="muted">{formatWinRate(profile)}</span>
    </p>
  {/if}
  {#if caveats.length > 0}<p class="muted small">{caveats.map(formatMessage).join(' ')}</p>{/if}
  {#if games.length > 1 || scope.game}
    <div class="row wrap" role="group" aria-label={formatText('profile.gameScope')}>
      {@render scopeButton(formatText('profile.allGames'), !scope.game, {})}
      {#each games as game (game)}{@render scopeButton(formatText('profile.gameName', { game }), scope.game === game, {
          game,
        })}{/each}
    </div>
  {/if}
  {#if matchups.length > 1 || scope.matchup}
    <div class="row wrap" role="group" aria-label={formatText('profile.matchupScope')}>
      {@render scopeButton(formatText('profile.allMatchups'), !scope.matchup, { game: scope.game })}
      {#each matchups.slice(0, MAX_SHOWN_MATCHUPS) as matchup (matchup)}
        {@render scopeButton(matchup, scope.matchup === matchup, { game: scope.game, matchup })}
      {/each}
    </div>
  {/if}
</header>

{#if isNamesDialogOpen}<NamesDialog accounts={profile.accounts} onclose={() => (isNamesDialogOpen = false)} />{/if}

<style>
  .title {
    gap: 12px;
    padding-right: 20px;
  }
  h2 {
    font-size: 24px;
    font-weight: 650;
  }
  .aliases {
    flex-shrink: 100;
  }
  .record {
    font-size: 15px;
  }
  .wrap {
    gap: 6px;
  }
</style>
