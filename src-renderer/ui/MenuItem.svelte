<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import { DropdownMenu } from 'bits-ui'
  import type { Snippet } from 'svelte'

  interface Props {
    disabled?: boolean
    /** Makes the item a checkbox in this state. */
    checked?: boolean
    /** Aligns a plain item with the checkboxes around it. */
    isIndented?: boolean
    /** The keyboard shortcut shown beside the label. */
    keys?: string
    onclick: () => unknown
    children: Snippet
  }
  const { disabled = false, checked, isIndented = false, keys, onclick, children: label }: Props = $props()
</script>

<DropdownMenu.Item {disabled} onSelect={() => onclick()}>
  {#snippet child({ props })}
    <button
      {...props}
      {...checked !== undefined && { role: 'menuitemcheckbox', 'aria-checked': checked }}
      class="quiet item"
      aria-keyshortcuts={keys}
      {disabled}
    >
      {#if checked !== undefined || isIndented}<Check
          size={14}
          color={checked ? 'var(--accent)' : 'transparent'}
        />{/if}
      <span class="grow">{@render label()}</span>
      {#if keys}<kbd aria-hidden="true">{keys}</kbd>{/if}
    </button>
  {/snippet}
</DropdownMenu.Item>
