<script lang="ts">
  import { Tabs } from 'bits-ui'
  import { untrack } from 'svelte'
  import { addShortcuts } from '../app/shortcuts.svelte.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'

  import FeatureSlot from '../session/FeatureSlot.svelte'
  import { formatText } from '../ui/format-text.ts'
  import GameWarnings from './GameWarnings.svelte'
  import PanelMenu from './PanelMenu.svelte'
  import { recentPanels } from './recent-panels.svelte.ts'

  const props: { game: GameSession } = $props()
  // The component is recreated for each game, so the prop need not be tracked.
  const game = untrack(() => props.game)
  const { panels } = $derived(game)
  const activePanel = $derived(panels.find(({ name }) => name === game.panel) ?? panels[0])
  const visiblePanels = $derived(
    panels.filter((panel) => !panel.group || panel === activePanel || recentPanels.names.includes(panel.name)),
  )

  $effect.pre(() => {
    const { name, group } = activePanel
    if (group) untrack(() => recentPanels.add(name))
  })

  addShortcuts(
    formatText('label.panels'),
    game.panels.map(({ name, title, keys }) => ({ keys, label: title, run: () => (game.panel = name) })),
  )
</script>

<Tabs.Root bind:value={() => activePanel.name, (name) => (game.panel = name)}>
  {#snippet child({ props })}
    <aside {...props} aria-label={formatText('gamePanel.study')}>
      <div class="bar">
        <Tabs.List>
          {#each visiblePanels as { name, title, keys } (name)}
            <Tabs.Trigger value={name} title="{formatText('gamePanel.tabHint', { name })} ({keys})">
              <span class="truncate">{title}</span>
            </Tabs.Trigger>
          {/each}
        </Tabs.List>
        <PanelMenu {game} />
      </div>
      <!-- The key resets the scroll position when the tab changes. -->
      {#key activePanel}
        <Tabs.Content value={activePanel.name}>
          <GameWarnings {game} />
          <activePanel.component {game} />
        </Tabs.Content>
      {/key}
      <FeatureSlot {game} name="panel-footer" />
    </aside>
  {/snippet}
</Tabs.Root>

<style>
  aside {
    display: flex;
    flex-direction: column;
    grid-area: panel;
    width: clamp(324px, 25vw, 400px);
    border-left: 1px solid var(--line);
    background: var(--pane);
  }
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    padding: 0 4px;
    border-bottom: 1px solid var(--line);
  }
  .bar > :global([role='tablist']) {
    display: flex;
  }
  .bar :global([role='tab']) {
    flex: 0 1 auto;
    min-height: 38px;
    padding: 0;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--muted);
    font-weight: 500;
  }
  .bar :global([role='tab'] span) {
    padding: 0 10px;
  }
  .bar :global([role='tablist']:has(> :nth-child(4)) span) {
    padding: 0 5px;
  }
  .bar > :global(.popup-trigger) {
    gap: 2px;
    padding: 0 4px 0 8px;
    color: var(--muted);
    font-weight: 500;
  }
  .bar :global(:is(button:hover, [aria-selected='true'])) {
    color: var(--text);
  }
  .bar :global([aria-selected='true']) {
    box-shadow: inset 0 -2px var(--accent);
  }
  aside > :global([role='tabpanel']) {
    position: relative;
    flex: 1;
    overflow-y: auto;
  }
</style>
