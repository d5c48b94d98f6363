<script lang="ts">
  import Dialog from '../ui/Dialog.svelte'

  interface Props {
    title: string
    files: readonly { readonly path: string; readonly text: string }[]
    /** Makes each row a button, which closes the dialog and opens the file at `index`. */
    onopen?: (index: number) => unknown
    onclose: () => void
  }
  const { title, files, onopen, onclose }: Props = $props()
</script>

<Dialog {title} width={720} {onclose}>
  <ul class="stack">
    {#each files as { path, text }, index (index)}
      {#snippet description()}<span>{path}<br /><span class="muted">{text}</span></span>{/snippet}
      <li>
        {#if onopen}
          <button class="quiet item" onclick={() => (onopen(index), onclose())}>{@render description()}</button>
        {:else}
          {@render description()}
        {/if}
      </li>
    {/each}
  </ul>
</Dialog>

<style>
  li {
    overflow-wrap: anywhere;
  }
  button {
    padding-block: 4px;
    white-space: normal;
  }
</style>
