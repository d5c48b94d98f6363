<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open'
  import { library } from '../library/library.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import Menu from '../ui/Menu.svelte'
  import MenuItem from '../ui/MenuItem.svelte'
  import { app } from './app.svelte.ts'
</script>

<Menu width={250}>
  {#snippet button()}<FolderOpen size={16} />{formatText('app.open')}{/snippet}
  <MenuItem keys="Ctrl+O" onclick={app.chooseAndOpenFiles}>{formatText('app.openReplayMap')}</MenuItem>
  <MenuItem keys="Ctrl+I" onclick={library.openImportDialog}>{formatText('app.importAFolder')}</MenuItem>
</Menu>
