<script lang="ts">
  import { DropdownMenu } from 'bits-ui'
  import type { Snippet } from 'svelte'
  import { POPUP_PLACEMENT } from './popup-placement.ts'

  const { width, button, children }: { width: number; button: Snippet; children: Snippet } = $props()
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger class="quiet popup-trigger">{@render button()}</DropdownMenu.Trigger>
  <DropdownMenu.Content {...POPUP_PLACEMENT} class="popup" style="width: {width}px; padding: 4px" loop>
    {@render children()}
  </DropdownMenu.Content>
</DropdownMenu.Root>
