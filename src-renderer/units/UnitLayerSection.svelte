<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { Units } from './units.svelte.ts'

  const { display } = getFeature(Units)
</script>

<label class="row">
  <input type="checkbox" bind:checked={display.hasArmyMarkers} />{formatText('mark.armyMarkers')}
</label>
