<script lang="ts">
  import type { GameSession, SlotName } from './game-session.svelte.ts'

  const { game, name }: { game: GameSession; name: SlotName } = $props()
</script>

{#each game.getSlotComponents(name) as Component (Component)}<Component {game} />{/each}
