<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert'
  import Check from '@lucide/svelte/icons/check'
  import X from '@lucide/svelte/icons/x'
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { messages } from './messages.svelte.ts'
</script>

<div class="messages stack">
  {#each messages.visible as message (message)}
    <div class="row floating {message.kind}" role={message.kind === 'error' ? 'alert' : 'status'}>
      {#if message.kind === 'error'}<CircleAlert size={16} color="var(--danger)" />{:else}<Check
          size={16}
          color="var(--accent)"
        />{/if}
      <p class="grow">{message.text}</p>
      <IconButton icon={X} label={formatText('app.dismiss')} onclick={() => messages.dismissMessage(message)} />
    </div>
  {/each}
</div>

{#if messages.pendingConfirmation}
  {const { title, text, action, respond } = $derived(messages.pendingConfirmation)}
  <Dialog {title} onclose={() => respond(false)}>
    <p>{text}</p>
    <div class="row actions">
      <button onclick={() => respond(false)}>{formatText('app.cancel')}</button>
      <button class="primary" onclick={() => respond(true)}>{action}</button>
    </div>
  </Dialog>
{/if}

<style>
  .messages {
    position: fixed;
    z-index: 20;
    top: 100px;
    left: 50%;
    width: min(520px, 90vw);
    transform: translateX(-50%);
  }
  .floating {
    padding: 6px 6px 6px 12px;
    box-shadow: var(--shadow);
  }
  p {
    overflow-wrap: anywhere;
  }
  .error {
    border-color: #ff8a7a66;
  }
  .actions {
    justify-content: end;
  }
</style>
