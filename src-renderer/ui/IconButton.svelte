<script lang="ts">
  import type { Component } from 'svelte'
  import type { HTMLButtonAttributes } from 'svelte/elements'

  interface Props extends HTMLButtonAttributes {
    icon: Component<{ size?: number }>
    label: string
    /** The keyboard shortcut shown in the tooltip. */
    keys?: string
    pressed?: boolean
  }
  const { icon: Icon, label, keys, pressed, ...rest }: Props = $props()
</script>

<button
  type="button"
  class="quiet"
  aria-label={label}
  aria-pressed={pressed}
  title={keys ? `${label} (${keys})` : label}
  {...rest}
>
  <Icon size={16} />
</button>

<style>
  button {
    flex: none;
    width: 28px;
    padding: 0;
  }
</style>
