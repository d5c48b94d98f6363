<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { Dialog } from 'bits-ui'
  import type { Snippet } from 'svelte'
  import { formatText } from './format-text.ts'
  import IconButton from './IconButton.svelte'

  interface Props {
    title: string
    width?: number
    onclose: () => void
    children: Snippet
  }
  const { title, width = 440, onclose, children: content }: Props = $props()
</script>

<Dialog.Root bind:open={() => true, () => onclose()}>
  <Dialog.Portal>
    <Dialog.Overlay>
      {#snippet child({ props })}<div {...props} class="backdrop"></div>{/snippet}
    </Dialog.Overlay>
    <Dialog.Content interactOutsideBehavior="ignore" preventScroll={false} style="width: {width}px">
      {#snippet child({ props })}
        <div {...props} class="dialog">
          <Dialog.Title>{#snippet child({ props })}<h2 {...props}>{title}</h2>{/snippet}</Dialog.Title>
          <div class="stack">{@render content()}</div>
          <!-- Last in DOM order, so that the initial focus goes to the dialog's first content control. -->
          <span class="close"><IconButton icon={X} label={formatText('controls.close')} onclick={onclose} /></span>
        </div>
      {/snippet}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .dialog {
    position: fixed;
    z-index: 40;
    inset: 0;
    max-width: calc(100% - 32px);
    height: fit-content;
    max-height: calc(100% - 32px);
    margin: auto;
    overflow: auto;
    padding: 18px 20px 20px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--pane);
    outline: 0;
    box-shadow: var(--shadow);
  }
  .backdrop {
    position: fixed;
    z-index: 40;
    inset: 0;
    background: #000a;
  }
  h2 {
    margin: 0 28px 12px 0;
    font-size: 15px;
  }
  .stack {
    gap: 12px;
  }
  .close {
    position: absolute;
    top: 14px;
    right: 14px;
  }
</style>
