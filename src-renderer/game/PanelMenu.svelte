<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import Menu from '../ui/Menu.svelte'
  import MenuGroup from '../ui/MenuGroup.svelte'
  import MenuItem from '../ui/MenuItem.svelte'

  const { game }: { game: GameSession } = $props()
  const panelsByGroup = $derived(Map.groupBy(game.panels, ({ group }) => group))
</script>

<Menu width={312}>
  {#snippet button()}{formatText('gamePanel.more')}<ChevronDown size={14} />{/snippet}
  {#each panelsByGroup as [group, panels] (group)}
    {#if group}
      <MenuGroup title={formatText('gamePanel.tabGroup', { group })}>
        {#each panels as { name, title, keys, icon: Icon } (name)}
          <MenuItem {keys} onclick={() => (game.panel = name)}>
            <span class="row">
              <Icon size={18} />
              <span class="label">
                {title}
                <span class="muted small">{formatText('gamePanel.tabHint', { name })}</span>
              </span>
            </span>
          </MenuItem>
        {/each}
      </MenuGroup>
    {/if}
  {/each}
</Menu>

<style>
  .row {
    gap: 12px;
  }
  .row > :global(svg) {
    color: var(--accent);
  }
  .label {
    display: grid;
    line-height: 1.25;
  }
</style>
