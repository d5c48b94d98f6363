<script lang="ts">
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import UndoRedo from '../ui/UndoRedo.svelte'
  import { NOTE_COLORS, NOTE_TOOLS, type NoteTool } from './note-kinds.ts'
  import type { Notes } from './notes.svelte.ts'
  import SaveStatus from './SaveStatus.svelte'

  const { notes }: { notes: Notes } = $props()
  /**
   * The note that a color change applies to. While a drawing tool is active, the color applies to the next note
   * instead.
   */
  const recolorTarget = $derived(notes.tool === 'select' || notes.extendingRouteId ? notes.selected : null)

  function applyColor(color: string): void {
    notes.color = color
    if (recolorTarget) notes.saveNote({ ...recolorTarget, color })
  }
</script>

<section class="section stack pinned">
  <div class="row tools" role="group" aria-label={formatText('notes.drawingTools')}>
    {#each Object.entries(NOTE_TOOLS) as [tool, { name, keys, icon }] (tool)}
      <IconButton
        {icon}
        {keys}
        label={name}
        pressed={notes.tool === tool}
        onclick={() => notes.selectTool(tool as NoteTool)}
      />
    {/each}
    <span class="grow"></span>
    <UndoRedo history={notes.history} onaction={(action) => notes[action]()} />
  </div>
  <div class="row tools" role="group" aria-label={formatText('notes.colour')}>
    {#each Object.entries(NOTE_COLORS) as [name, color] (name)}
      <button
        class="quiet color"
        title={formatText('notes.colorName', { name })}
        aria-label={formatText('notes.colorName', { name })}
        aria-pressed={color === (recolorTarget ?? notes).color}
        onclick={() => applyColor(color)}
      >
        <span style:background={color}></span>
      </button>
    {/each}
    <span class="grow"></span>
    <SaveStatus />
  </div>
</section>

<style>
  section {
    gap: 2px;
    padding: 8px 12px 6px 10px;
  }
  .tools {
    gap: 2px;
  }
  .color {
    flex: 0 1 28px;
    padding: 0;
  }
  .color span {
    width: 14px;
    height: 14px;
    border-radius: 50%;
  }
</style>
