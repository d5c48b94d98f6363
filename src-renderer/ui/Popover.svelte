<script lang="ts">
  import { Popover } from 'bits-ui'
  import type { Snippet } from 'svelte'
  import { POPUP_PLACEMENT } from './popup-placement.ts'

  const { label, width, button, children }: { label: string; width: number; button: Snippet; children: Snippet } =
    $props()
</script>

<Popover.Root>
  <Popover.Trigger class="quiet popup-trigger">{@render button()}</Popover.Trigger>
  <!-- Focus stays on the trigger, so that a shortcut key does not change the first control. -->
  <Popover.Content
    {...POPUP_PLACEMENT}
    class="popup"
    style="width: {width}px"
    role="dialog"
    aria-label={label}
    trapFocus={false}
    onOpenAutoFocus={(event) => event.preventDefault()}
  >
    {@render children()}
  </Popover.Content>
</Popover.Root>
