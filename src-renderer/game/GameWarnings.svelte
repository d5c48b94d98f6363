<script lang="ts">
  import { listGameWarnings } from '../../src-main/analysis/model/game-warnings.ts'
  import { describeCoverage } from '../../src-main/analysis/model/unit-coverage.ts'
  import { app } from '../app/app.svelte.ts'
  import { chooseFiles, readUserFile } from '../app/files.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText } from '../ui/format-text.ts'

  const { game }: { game: GameSession } = $props()
  const { terrain, mapFileExtensions } = $derived(game.overview)
  const mapWarnings = $derived(mapFileExtensions ? terrain.map.warnings.map(formatMessage) : [])
  const [firstWarning, ...remainingWarnings] = $derived([
    ...new Set([...listGameWarnings(game.info), ...describeCoverage(game.overview)].map(formatMessage)),
  ])

  /** Imports a map file into the library, where every later replay on that map can use it, and reopens the game. */
  async function chooseMapFile(): Promise<void> {
    const [file] = await chooseFiles([...(mapFileExtensions ?? [])])
    if (!file) return
    const { entry, info, clock, analysisKey } = game
    await service.addFile(await readUserFile(file))
    const reopenedGame = await app.openGame(entry.id, { frame: clock.frame })
    if (reopenedGame?.analysisKey === analysisKey)
      messages.showSuccess(formatText('gamePanel.wrongMap', { name: file.name, expected: info.map.name }))
  }
</script>

{#if firstWarning || mapWarnings.length > 0}
  <div class="section stack">
    {#if firstWarning}
      <div class="note">
        {firstWarning}
        {#if remainingWarnings.length > 0}
          <details>
            <summary>{formatText('gamePanel.countMore', { count: remainingWarnings.length })}</summary>
            <div class="stack">
              {#each remainingWarnings as warning (warning)}<p>{warning}</p>{/each}
            </div>
          </details>
        {/if}
      </div>
    {/if}
    {#if mapWarnings.length > 0}
      {#each mapWarnings as warning (warning)}<p class="note">{warning}</p>{/each}
      <button onclick={() => chooseMapFile().catch(messages.reportError)}>
        {formatText('gamePanel.chooseMapFile')}
      </button>
    {/if}
  </div>
{/if}
