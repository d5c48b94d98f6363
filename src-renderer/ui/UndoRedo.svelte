<script lang="ts">
  import Redo from '@lucide/svelte/icons/redo-2'
  import Undo from '@lucide/svelte/icons/undo-2'
  import { formatText } from './format-text.ts'
  import IconButton from './IconButton.svelte'

  interface Props {
    history: { readonly canUndo: boolean; readonly canRedo: boolean }
    onaction: (action: 'undo' | 'redo') => void
  }

  const { history, onaction }: Props = $props()
</script>

<IconButton
  icon={Undo}
  label={formatText('label.undo')}
  keys="Ctrl+Z"
  disabled={!history.canUndo}
  onclick={() => onaction('undo')}
/>
<IconButton
  icon={Redo}
  label={formatText('label.redo')}
  keys="Ctrl+Shift+Z"
  disabled={!history.canRedo}
  onclick={() => onaction('redo')}
/>
