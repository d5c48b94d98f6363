<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string
    options: readonly (readonly [value: Value, text: string, title?: string])[]
    value: Value
  }
  let { label, options, value = $bindable() }: Props = $props()
</script>

<div role="group" aria-label={label}>
  {#each options as [option, text, title] (option)}
    <button type="button" class="quiet" aria-pressed={option === value} {title} onclick={() => (value = option)}>
      {text}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: 7px;
    background: var(--background);
  }
  button {
    flex: 1 0 auto;
    min-height: 24px;
    padding: 0 8px;
    color: var(--muted);
    font-size: 12px;
  }
</style>
