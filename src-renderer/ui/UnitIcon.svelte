<script lang="ts">
  import { getIconUrl } from '../../src-main/presentation/icons/unit-icons.ts'
  import type { UnitType } from '../../src-preload/contract/index.ts'
  import { formatName } from './format-text.ts'

  interface Props {
    type: UnitType
    /** The owner's color. */
    color?: string
    /** In CSS pixels. */
    size?: number
    /** Set if the unit's name is beside the icon, so that a screen reader does not repeat it. */
    isDecorative?: boolean
  }
  const { type, color = '#5f9bea', size = 22, isDecorative = false }: Props = $props()
</script>

<img
  src={getIconUrl(type, color)}
  alt={isDecorative ? '' : formatName(type.label)}
  title={isDecorative ? undefined : formatName(type.label)}
  width={size}
  height={size}
  draggable="false"
/>

<style>
  img {
    flex: none;
    vertical-align: middle;
  }
</style>
