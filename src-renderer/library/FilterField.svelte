<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements'
  import { formatText } from '../ui/format-text.ts'

  interface Props extends HTMLInputAttributes {
    label: string
    value: string
    /** Makes the field a select with these options, after one for any value. */
    options?: readonly string[]
    /** The completions that a text field offers. */
    suggestions?: readonly string[]
    /** Returns the displayed text of an option. */
    formatOption?: (value: string) => string
  }
  let {
    label,
    value = $bindable(),
    options,
    suggestions,
    formatOption = String,
    title,
    disabled,
    ...inputAttributes
  }: Props = $props()
  const listId = $props.id()
</script>

{#snippet optionList(values: readonly string[])}
  {#each new Set(values) as option (option)}<option value={option}>{formatOption(option)}</option>{/each}
{/snippet}

<label class="field" {title}>
  <span>{label}</span>
  {#if options}
    <select {disabled} bind:value>
      <option value="">{formatText('libraryPane.any')}</option>{@render optionList(options)}
    </select>
  {:else}
    <input type="text" maxlength="200" list={suggestions && listId} {disabled} {...inputAttributes} bind:value />
  {/if}
</label>
{#if suggestions}<datalist id={listId}>{@render optionList(suggestions)}</datalist>{/if}
