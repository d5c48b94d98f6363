<script lang="ts">
  import { describeBuild } from '../../src-main/presentation/profile-text.ts'
  import type { BuildConsistency, UnitType } from '../../src-preload/contract/index.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import { formatText } from '../ui/format-text.ts'
  import UnitIcon from '../ui/UnitIcon.svelte'

  const { build, types }: { build: BuildConsistency; types: Readonly<Partial<Record<string, UnitType>>> } = $props()
  const endSeconds = $derived(Math.max(1, ...build.steps.map(({ high }) => high)))
  const toPercent = (seconds: number): string => `${(100 * seconds) / endSeconds}%`
</script>

<li class="card stack">
  <p>{formatMessage(describeBuild(build))}</p>
  <ol class="small tabular-nums">
    {#each build.steps as { name, ordinal, low, median, high } (name + ordinal)}
      {const type = $derived(types[name])}
      <li>
        <span>
          {#if type}<UnitIcon {type} size={20} isDecorative />{/if}
        </span>
        <span class="truncate">{formatText('profile.buildStep', { name: { unit: name }, ordinal })}</span>
        <svg aria-hidden="true">
          <rect x={toPercent(low)} width={toPercent(high - low)} height="6" y="2" rx="3" />
          <circle cx={toPercent(median)} cy="5" r="2.5" />
        </svg>
        <span>{formatMessage({ clockSeconds: median })}</span>
        <span class="muted">
          {formatText('profile.timeRange', { from: { clockSeconds: low }, to: { clockSeconds: high } })}
        </span>
      </li>
    {/each}
  </ol>
</li>

<style>
  p {
    font-weight: 500;
  }
  ol {
    display: grid;
    grid-template-columns: 20px auto minmax(40px, 1fr) auto auto;
    align-items: center;
    gap: 2px 10px;
  }
  ol li {
    display: contents;
  }
  svg {
    width: 100%;
    height: 10px;
    overflow: visible;
    fill: var(--accent);
  }
  rect {
    opacity: 0.35;
  }
</style>
