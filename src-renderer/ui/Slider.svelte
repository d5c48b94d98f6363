<script lang="ts">
  import { Slider } from 'bits-ui'

  interface Props {
    label: string
    value: number
    min: number
    max: number
    step: number
    /** The formatted value, for display and `aria-valuetext`. */
    text: string
    title?: string
  }
  let { label, value = $bindable(), text, title, min, max, step }: Props = $props()

  // Bits UI writes back a value that lies between steps, so it receives the nearest step, and `value` changes only on input.
  const nearestStep = $derived(
    Number(Math.min(max, min + step * Math.max(0, Math.round((value - min) / step))).toFixed(6)),
  )
</script>

<div class="field" {title}>
  <span>{label}</span>
  <span class="row">
    <Slider.Root type="single" {min} {max} {step} bind:value={() => nearestStep, (newValue) => (value = newValue)}>
      {#snippet child({ props })}
        <span {...props} class="grow track">
          <Slider.Range />
          <Slider.Thumb index={0} aria-label={label} aria-valuetext={text} />
        </span>
      {/snippet}
    </Slider.Root>
    <span class="small tabular-nums value" aria-hidden="true">{text}</span>
  </span>
</div>

<style>
  .track {
    position: relative;
    display: flex;
    align-items: center;
    height: 20px;
    cursor: pointer;
  }

  .track::before,
  .track :global([data-slider-range]) {
    height: 6px;
    border-radius: 3px;
    background: var(--accent);
  }

  .track::before {
    flex: 1;
    background: var(--line);
    content: '';
  }

  .track :global([role='slider']) {
    width: 14px;
    height: 14px;
    border-radius: 50%;
    outline-offset: 2px;
    background: var(--accent);
  }

  .value {
    min-width: 44px;
    text-align: right;
    white-space: nowrap;
  }
</style>
