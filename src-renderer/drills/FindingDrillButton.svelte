<script lang="ts">
  import Target from '@lucide/svelte/icons/target'
  import type { Finding } from '../../src-preload/contract/index.ts'
  import { getFeature } from '../session/feature-registry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { DrillMode } from './drill-mode.svelte.ts'

  /** `index` is that of `finding` in the review. */
  const { finding, index, isPrimary }: { finding: Finding; index?: number; isPrimary: boolean } = $props()
  const mode = getFeature(DrillMode)
</script>

{#await mode.listDrills(finding.player) then drills}
  {const drill = $derived(drills.find(({ findingIndex }) => findingIndex === index)?.drill)}
  {#if drill}
    <button class={{ primary: isPrimary }} onclick={() => mode.startDrill(drill)}>
      <Target size={14} />{formatText('drill.practice')}
    </button>
  {/if}
{/await}
