<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import { isEscapeKey } from '../app/shortcuts.svelte.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { library } from './library.svelte.ts'

  const { game }: { game: GameSession } = $props()
  let inputText = $state('')

  /**
   * Updates the entry optimistically, so that the next change builds on this one, and reverts it if the request fails.
   */
  async function saveTags(tags: string[]): Promise<void> {
    // Another game may be open by the time the response arrives.
    const [targetGame, previousEntry] = [game, game.entry]
    const optimisticEntry = (targetGame.entry = { ...previousEntry, tags: [...new Set(tags)] })
    const savedEntry = await service
      .setTags({ id: previousEntry.id, tags, base: previousEntry.tags })
      .catch(messages.reportError)
    if (targetGame.entry === optimisticEntry) targetGame.entry = savedEntry ?? previousEntry
  }

  function addTag(): void {
    const tag = inputText.trim().replace(/^#/, '')
    inputText = ''
    if (tag) void saveTags([...game.entry.tags, tag])
  }
</script>

<div class="row wrap small">
  {#each game.entry.tags as tag (tag)}
    <button
      aria-label={formatText('libraryPane.removeTag', { tag })}
      onclick={() => saveTags(game.entry.tags.filter((existingTag) => existingTag !== tag))}
    >
      <span class="truncate">#{tag}</span><X size={12} />
    </button>
  {/each}
  <input
    type="text"
    list="known-tags"
    aria-label={formatText('libraryPane.addTag')}
    placeholder={formatText('libraryPane.addTag')}
    title={formatText('libraryPane.tagHint')}
    maxlength="200"
    bind:value={inputText}
    onchange={addTag}
    onkeydown={(event) => isEscapeKey(event) && (inputText = '')}
  />
  <datalist id="known-tags">
    {#each library.overview?.tags ?? [] as tag (tag)}<option>{tag}</option>{/each}
  </datalist>
</div>

<style>
  .row {
    gap: 4px;
  }
  input {
    flex: 1 0 120px;
  }
</style>
