<script lang="ts">
  import { formatText } from './format-text.ts'

  const SOURCE_DESCRIPTIONS = {
    estimated: formatText('controls.estimatedHint'),
    exact: formatText('controls.exactHint'),
    recorded: formatText('controls.recordedHint'),
  }
  const { source }: { source: keyof typeof SOURCE_DESCRIPTIONS } = $props()
</script>

<span class={source} title={SOURCE_DESCRIPTIONS[source]}>{formatText('common.source', { source })}</span>

<style>
  span {
    flex: none;
    padding: 0 7px;
    border: 1px solid #4fe0c466;
    border-radius: 9px;
    color: var(--accent);
    font-size: 11px;
    font-weight: 500;
    letter-spacing: 0;
    text-transform: none;
    cursor: help;
  }
  .estimated {
    border: 1px dashed #f5c45188;
    color: var(--warning);
  }
</style>
