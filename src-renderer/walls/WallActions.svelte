<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark'
  import Image from '@lucide/svelte/icons/image'
  import Pencil from '@lucide/svelte/icons/pencil'
  import { formatText } from '../ui/format-text.ts'

  const { onEdit, onSave, onSavePicture }: { onEdit?: () => void; onSave: () => void; onSavePicture: () => void } =
    $props()
</script>

<div class="row">
  {#if onEdit}<button title={formatText('wallPanel.moveBuildingsBuild')} onclick={onEdit}>
      <Pencil size={14} />{formatText('wallPanel.edit')}
    </button>{/if}
  <button
    aria-label={formatText('wallPanel.saveWall')}
    title={formatText('wallPanel.keepEveryGameMap')}
    onclick={onSave}
  >
    <Bookmark size={14} />{formatText('label.save')}
  </button>
  <button title={formatText('wallPanel.saveTileGridCopy')} onclick={onSavePicture}>
    <Image size={14} />{formatText('wallPanel.picture')}
  </button>
</div>

<style>
  div {
    gap: 6px;
  }
  button {
    flex: 1 1 auto;
    padding: 0 6px;
  }
</style>
