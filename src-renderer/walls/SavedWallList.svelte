<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil'
  import Trash2 from '@lucide/svelte/icons/trash-2'

  import { isEscapeKey } from '../app/shortcuts.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { WallTabState } from './wall-tab-state.svelte.ts'

  const { savedWalls } = getFeature(WallTabState)
  let renamingId = $state<number | null>(null)

  /** Leaving the field commits its value, so Escape restores `savedName` first. */
  function handleNameKeydown(event: KeyboardEvent, field: HTMLInputElement, savedName: string): void {
    if (isEscapeKey(event)) field.value = savedName
    else if (event.key === 'Enter' && !event.isComposing) field.blur()
  }
</script>

{#if savedWalls.entries.length > 0}
  <section class="section stack">
    <h3>{formatText('wallPanel.savedMap')}</h3>
    <ul aria-label={formatText('wallPanel.savedWalls')}>
      {#each savedWalls.entries as wall (wall.id)}
        <li class="row">
          {#if renamingId === wall.id}
            <input
              class="grow"
              aria-label={formatText('wallPanel.name')}
              maxlength="200"
              value={wall.name}
              {@attach (input) => input.select()}
              onchange={({ currentTarget }) => savedWalls.renameWall(wall, currentTarget.value)}
              onkeydown={(event) => handleNameKeydown(event, event.currentTarget, wall.name)}
              onblur={() => (renamingId = null)}
            />
          {:else}
            <button
              class="quiet item"
              title={formatText('wallPanel.openBuild')}
              onclick={() => savedWalls.openWall(wall)}
            >
              {savedWalls.formatName(wall)}
            </button>
            <IconButton
              icon={Pencil}
              label={formatText('wallPanel.renameWall', { name: wall.name })}
              onclick={() => (renamingId = wall.id)}
            />
            <IconButton
              icon={Trash2}
              label={formatText('wallPanel.deleteWall', { name: wall.name })}
              onclick={() => savedWalls.deleteWall(wall)}
            />
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    margin: 0 -4px 0 -8px;
  }
  li {
    gap: 0;
  }
  .item {
    font-size: 12px;
    overflow-wrap: anywhere;
  }
</style>
