<script lang="ts">
  import type { RouteNote } from '../../src-preload/contract/index.ts'
  import { hasTrait, NOTE_LIMITS, findUnitType } from '../../src-preload/contract/shared-values.ts'
  import { Routes } from '../routes/routes.svelte.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import UnitSelect from '../ui/UnitSelect.svelte'
  import { Notes } from './notes.svelte.ts'

  const { game, route }: { game: GameSession; route: RouteNote } = $props()
  const routes = getFeature(Routes)
  const notes = getFeature(Notes)
  const { rules } = $derived(game)
  const type = $derived(findUnitType(rules, route.unit))
  let open = $state(false)

  function setWaypointText(index: number, text: string): void {
    const pointTexts = route.pointTexts.map((existingText, textIndex) => (textIndex === index ? text : existingText))
    notes.saveNote({ ...route, pointTexts }, `waypoint ${index}`)
  }
</script>

<UnitSelect
  label={formatText('label.unit')}
  types={[...new Set([...routes.routableTypes, type])]}
  bind:value={() => type.id, (id) => notes.saveNote({ ...route, unit: rules.units[id].name, snapped: null })}
/>
<label class="row" hidden={hasTrait(type, 'flyer')}>
  <input
    type="checkbox"
    bind:checked={
      () => route.snap, (snap) => notes.saveNote({ ...route, snap: (notes.isSnapEnabled = snap), snapped: null })
    }
  />{formatText('notes.snapWalkableGround')}
</label>
<details bind:open>
  <summary>{formatText('notes.waypointNotes', { count: route.points.length })}</summary>
  {#if open}
    <div class="stack points">
      {#each route.pointTexts as text, index (index)}
        <label class="row">
          <span class="muted tabular-nums">{index + 1}</span>
          <input
            class="grow"
            type="text"
            aria-label={formatText('notes.waypointNumber', { number: index + 1 })}
            maxlength={NOTE_LIMITS.title}
            onblur={notes.history.endMerge}
            bind:value={() => text, (text) => setWaypointText(index, text)}
          />
        </label>
      {/each}
    </div>
  {/if}
</details>

<style>
  .points {
    gap: 4px;
  }
  .points span {
    width: 18px;
    text-align: right;
  }
</style>
