<script lang="ts">
  import { getAccountId } from '../../src-main/analysis/model/account.ts'
  import { createLatestRequest } from '../app/latest-request.svelte.ts'
  import { service } from '../app/service.ts'
  import { profiles } from '../profile/profiles.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { library } from './library.svelte.ts'
  import { moveRowFocus } from './move-row-focus.ts'

  const { text }: { text: string } = $props()
  const MAX_PLAYERS = 100

  let list: HTMLElement
  const players = createLatestRequest(() => library.overview && { text, limit: MAX_PLAYERS }, service.searchPlayers)

  export const getFirstRow = (): HTMLElement | null => list.querySelector('button')
</script>

<ul bind:this={list}>
  {#each players.value ?? [] as { names, accounts, gameCount } (accounts[0].key)}
    <li>
      <button
        class="quiet item"
        aria-current={accounts.some(({ key }) => key === profiles.account)}
        onclick={() => profiles.showProfile(accounts[0].key)}
        onkeydown={moveRowFocus}
      >
        <span class="truncate name">{names[0]}</span>
        <span class="muted small truncate">
          {[formatText('profile.gameCount', { gameCount }), ...names.slice(1), getAccountId(accounts[0].key)]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </button>
    </li>
  {:else}
    {#if players.value}
      <li class="muted empty">{formatText(library.overview?.count ? 'profile.noPlayers' : 'libraryPane.empty')}</li>
    {/if}
  {/each}
</ul>

<style>
  ul {
    flex: 1;
    padding: 0 6px;
    overflow-y: auto;
  }
  button.item {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0;
  }
  .name {
    font-weight: 500;
  }
  .empty {
    padding: 24px 14px;
    text-align: center;
  }
</style>
