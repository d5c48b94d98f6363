<script lang="ts">
  import { DropdownMenu } from 'bits-ui'
  import type { Snippet } from 'svelte'

  const { title, children }: { title: string; children: Snippet } = $props()
</script>

<DropdownMenu.Group class="menu-group">
  <DropdownMenu.GroupHeading class="muted small">{title}</DropdownMenu.GroupHeading>
  {@render children()}
</DropdownMenu.Group>
