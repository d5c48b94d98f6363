<script lang="ts">
  import { getAccountId } from '../../src-main/analysis/model/account.ts'
  import type { PlayerIdentity } from '../../src-preload/contract/index.ts'
  import { createLatestRequest } from '../app/latest-request.svelte.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import { profiles } from './profiles.svelte.ts'

  const { accounts, onclose }: { accounts: PlayerIdentity['accounts']; onclose: () => void } = $props()
  const MAX_CANDIDATES = 8

  let text = $state('')
  const search = createLatestRequest(
    () => (text.trim() ? { text, limit: MAX_CANDIDATES + accounts.length } : null),
    service.searchPlayers,
  )
  const candidates = $derived(
    search.value
      ?.filter((other) => !accounts.some(({ key }) => key === other.accounts[0].key))
      .slice(0, MAX_CANDIDATES),
  )

  async function splitAccount(account: string): Promise<void> {
    // The page stays with the remaining accounts.
    profiles.showProfile(accounts.find(({ key }) => key !== account)?.key ?? account)
    await service.splitAccount({ account }).catch(messages.reportError)
  }
  async function mergePlayer(other: PlayerIdentity): Promise<void> {
    await service.mergePlayers({ accounts: [accounts[0].key, other.accounts[0].key] }).catch(messages.reportError)
    text = ''
  }
</script>

{#snippet accountLabel(names: readonly string[], key: string, gameCount: number)}
  <span class="truncate grow">{names.join(', ')} <span class="muted small">{getAccountId(key)}</span></span>
  <span class="muted small tabular-nums count">{formatText('profile.gameCount', { gameCount })}</span>
{/snippet}

<Dialog title={formatText('profile.namesTitle')} width={480} {onclose}>
  <input
    type="search"
    maxlength="200"
    aria-label={formatText('profile.findOtherName')}
    placeholder={formatText('profile.findOtherName')}
    bind:value={text}
  />
  {#if candidates}
    <ul class="stack">
      {#each candidates as other (other.accounts[0].key)}
        <li class="row">
          {@render accountLabel(other.names, other.accounts[0].key, other.gameCount)}
          <button class="compact primary" onclick={() => mergePlayer(other)}>{formatText('profile.merge')}</button>
        </li>
      {:else}
        <li class="muted">{formatText('profile.noPlayers')}</li>
      {/each}
    </ul>
  {/if}
  <h3>{formatText('profile.mergedNames')}</h3>
  <ul class="stack">
    {#each accounts as { key, names, gameCount } (key)}
      <li class="row">
        {@render accountLabel(names, key, gameCount)}
        {#if accounts.length > 1}<button class="compact" onclick={() => splitAccount(key)}>
            {formatText('profile.split')}
          </button>{/if}
      </li>
    {/each}
  </ul>
  <p class="muted small">{formatText('profile.namesHint')}</p>
</Dialog>

<style>
  .count {
    flex: none;
  }
</style>
