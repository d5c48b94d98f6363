<script lang="ts">
  import type { UnitType } from '../../src-preload/contract/index.ts'
  import { formatText, formatName } from './format-text.ts'

  interface Props {
    label: string
    types: readonly UnitType[]
    value: number
  }
  let { label, types, value = $bindable() }: Props = $props()
  const races = $derived([...new Set(types.map(({ race }) => race))])
  const getRaceTypes = (race: UnitType['race']): UnitType[] =>
    types.filter((type) => type.race === race).sort((a, b) => formatName(a.label).localeCompare(formatName(b.label)))
</script>

<label class="field">
  <span>{label}</span>
  <select bind:value>
    {#each races as race (race)}
      <optgroup label={race ? formatName(race) : formatText('controls.other')}>
        {#each getRaceTypes(race) as type (type.id)}<option value={type.id}>{formatName(type.label)}</option>{/each}
      </optgroup>
    {/each}
  </select>
</label>
