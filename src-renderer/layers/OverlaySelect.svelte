<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { INFLUENCE_LAYERS, Layers, THREAT_LAYERS } from './layers.svelte.ts'

  const layers = getFeature(Layers)
  const isReplaced = $derived(layers.overlayTintOverride.value !== null)

  /** Returns `none`, or the overlay and its layer, such as `threat air`. */
  function getValue(): string {
    const { overlay, threatLayer, influenceLayer } = layers
    return overlay === 'none' ? overlay : `${overlay} ${overlay === 'threat' ? threatLayer : influenceLayer}`
  }
  function setValue(value: string): void {
    const [overlay, layer] = value.split(' ')
    Object.assign(layers, { overlay }, layer && { [`${overlay}Layer`]: layer })
  }
</script>

<label class="field">
  <span>{formatText('mapView.overlay')}</span>
  <select
    title={formatText(isReplaced ? 'mapView.overlayReplacedHint' : 'mapView.overlayHint')}
    disabled={isReplaced}
    bind:value={getValue, setValue}
  >
    <option value="none">{formatText('layers.noOverlay')}</option>
    <optgroup label={formatText('mapView.threatGroup')}>
      {#each THREAT_LAYERS as layer (layer)}
        <option value="threat {layer}">{formatText('mapView.threatOption', { layer })}</option>
      {/each}
    </optgroup>
    <optgroup label={formatText('mapView.influenceGroup')}>
      {#each INFLUENCE_LAYERS as layer (layer)}
        <option value="influence {layer}">{formatText('mapView.influenceOption', { layer })}</option>
      {/each}
    </optgroup>
  </select>
</label>
