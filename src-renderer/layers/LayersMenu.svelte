<script lang="ts">
  import LayersIcon from '@lucide/svelte/icons/layers'
  import { getFeature } from '../session/feature-registry.ts'
  import FeatureSlot from '../session/FeatureSlot.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import { formatPercent } from '../ui/format.ts'
  import Popover from '../ui/Popover.svelte'
  import SegmentedControl from '../ui/SegmentedControl.svelte'
  import Slider from '../ui/Slider.svelte'
  import { Layers } from './layers.svelte.ts'
  import OverlaySelect from './OverlaySelect.svelte'

  const { game }: { game: GameSession } = $props()
  const layers = getFeature(Layers)
</script>

<Popover label={formatText('label.layers')} width={320}>
  {#snippet button()}<LayersIcon size={16} />{formatText('label.layers')}{/snippet}
  <section class="section stack">
    {#if game.players.length > 0}<OverlaySelect />{/if}
    <div class="row switches">
      <label class="row"><input type="checkbox" bind:checked={layers.units} />{formatText('label.units')}</label>
      <label class="row"><input type="checkbox" bind:checked={layers.chokes} />{formatText('label.chokes')}</label>
      <label class="row"><input type="checkbox" bind:checked={layers.bases} />{formatText('layers.bases')}</label>
    </div>
    <FeatureSlot {game} name="layer-switches" />
    {#if game.players.length > 0 && !layers.known}
      <label class="row" title={formatText('vision.fogHint')}>
        <input type="checkbox" bind:checked={layers.fog} />{formatText('vision.fogOfWar')}
      </label>
    {/if}
  </section>
  <section class="section stack">
    <h3>{formatText('layers.terrain')}</h3>
    <label class="field">
      <span>{formatText('layers.colourBy')}</span>
      <select bind:value={layers.terrain}>
        <option value="natural">{formatText('layers.naturalLook')}</option>
        <option value="altitude">{formatText('layers.altitudeWithContours')}</option>
        <option value="level">{formatText('label.groundLevel')}</option>
        <option value="walkable">{formatText('label.walkable')}</option>
        <option value="buildable">{formatText('label.buildable')}</option>
        <option value="areas">{formatText('label.areas')}</option>
      </select>
    </label>
    <div class="field">
      <span>{formatText('layers.relief')}</span>
      <SegmentedControl
        label={formatText('layers.relief')}
        bind:value={layers.relief}
        options={[
          ['both', formatText('layers.both')],
          ['level', formatText('layers.level'), formatText('layers.lowMiddleHighGround')],
          ['altitude', formatText('label.altitude'), formatText('layers.distanceFromNearestObstacle')],
        ]}
      />
    </div>
  </section>
  {#if game.players.length > 0 && layers.known}
    <section class="section stack">
      <h3>{formatText('layers.whatPlayerKnew')}</h3>
      <label class="row">
        <input type="checkbox" bind:checked={layers.activeThreat} />{formatText('layers.activeThreatEnemiesSight')}
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={layers.threatMemory} />{formatText('layers.threatMemory')}
      </label>
      <Slider
        label={formatText('layers.halfFadesIn')}
        bind:value={layers.memoryHalfLife}
        min={5}
        max={180}
        step={5}
        text={formatText('layers.seconds', { seconds: layers.memoryHalfLife })}
        title={formatText('layers.memoriesBuildingsNeverFade')}
      />
    </section>
  {/if}
  {#if game.players.length > 0 && layers.overlay === 'influence'}
    <section class="section stack">
      <h3>{formatText('label.influence')}</h3>
      <Slider
        label={formatText('layers.decay')}
        bind:value={layers.decay}
        min={0.03}
        max={0.6}
        step={0.01}
        text={formatPercent(layers.decay)}
        title={formatText('layers.shareLostOverEach')}
      />
      <Slider
        label={formatText('layers.momentum')}
        bind:value={layers.momentum}
        min={0}
        max={0.97}
        step={0.01}
        text={formatPercent(layers.momentum)}
        title={formatText('layers.shareKeptFromOne')}
      />
      <label class="row">
        <input type="checkbox" bind:checked={layers.frontLine} />{formatText('layers.frontLineWhereSides')}
      </label>
    </section>
  {/if}
  <section class="section stack">
    <h3>{formatText('label.forBots')}</h3>
    <FeatureSlot {game} name="layers-menu" />
  </section>
</Popover>
