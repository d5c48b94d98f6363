<script lang="ts">
  import Dialog from '../ui/Dialog.svelte'
  import { formatText } from '../ui/format-text.ts'
  import { getShortcutGroups } from './shortcuts.svelte.ts'

  const { onclose }: { onclose: () => void } = $props()

  const KEY_LABELS: Record<string, string> = {
    Mod: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl',
    ArrowLeft: '←',
    ArrowRight: '→',
    ArrowUp: '↑',
    ArrowDown: '↓',
    Escape: 'Esc',
    Delete: 'Del',
    Backspace: '⌫',
  }
  const MOUSE_ROWS = [
    [formatText('app.pan'), formatText('app.drag')],
    [formatText('app.orbit'), formatText('app.rightDrag')],
    [formatText('app.zoom'), formatText('app.wheel')],
  ]
  const formatKeys = (keys: string): string =>
    keys.replace(/\w+/g, (name) => KEY_LABELS[name] ?? name).replace(/\+(?=.)/g, ' ')
  const groupTitles = $derived([...new Set(getShortcutGroups().map(({ title }) => title))])
  /** Returns one `[label, ...keyBindings]` row per distinct label in the groups titled `groupTitle`. */
  function getGroupRows(groupTitle: string): string[][] {
    const groupShortcuts = getShortcutGroups().flatMap(({ title, shortcuts }) =>
      title === groupTitle ? shortcuts : [],
    )
    return [...new Set(groupShortcuts.map(({ label }) => label))].map((label) => [
      label,
      // While one game replaces another, both have their shortcuts registered.
      ...new Set(groupShortcuts.flatMap((shortcut) => (shortcut.label === label ? formatKeys(shortcut.keys) : []))),
    ])
  }
</script>

{#snippet group(title: string, rows: string[][])}
  <section>
    <h3>{title}</h3>
    <dl>
      {#each rows as [label, ...keyBindings] (label)}
        <div class="row">
          <dt class="grow">{label}</dt>
          {#each keyBindings as keys (keys)}<dd><kbd>{keys}</kbd></dd>{/each}
        </div>
      {/each}
    </dl>
  </section>
{/snippet}

<Dialog title={formatText('app.keyboardShortcuts')} width={1040} {onclose}>
  <div class="columns">
    {#each groupTitles as title (title)}{@render group(title, getGroupRows(title))}{/each}
    {@render group(formatText('app.mouse'), MOUSE_ROWS)}
  </div>
</Dialog>

<style>
  .columns {
    columns: 220px;
    gap: 28px;
    font-size: 12px;
  }
  section {
    padding-bottom: 14px;
    break-inside: avoid;
  }
  .row {
    gap: 4px;
    padding: 2px 0;
  }
  dd {
    flex: none;
  }
</style>
