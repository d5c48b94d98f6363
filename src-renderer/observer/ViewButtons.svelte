<script lang="ts">
  import Expand from '@lucide/svelte/icons/expand'
  import PanelBottom from '@lucide/svelte/icons/panel-bottom'
  import Shrink from '@lucide/svelte/icons/shrink'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import { viewMode } from './view-mode.svelte.ts'
</script>

<IconButton
  icon={PanelBottom}
  label={formatText('observer.title')}
  keys="J"
  pressed={viewMode.hasObserverPanel}
  onclick={viewMode.toggleObserverPanel}
/>
<IconButton
  icon={viewMode.isFullScreen ? Shrink : Expand}
  label={viewMode.isFullScreen ? formatText('observer.exitFullScreen') : formatText('observer.fullScreen')}
  keys="Z"
  onclick={viewMode.toggleFullScreen}
/>
