import Binoculars from '@lucide/svelte/icons/binoculars'
import BrickWall from '@lucide/svelte/icons/brick-wall'
import DoorOpen from '@lucide/svelte/icons/door-open'
import Flag from '@lucide/svelte/icons/flag'
import Footprints from '@lucide/svelte/icons/footprints'
import House from '@lucide/svelte/icons/house'
import OctagonAlert from '@lucide/svelte/icons/octagon-alert'
import PlaneLanding from '@lucide/svelte/icons/plane-landing'
import Swords from '@lucide/svelte/icons/swords'
import type { MomentKind } from '../../src-preload/contract/index.ts'
import { formatText } from '../ui/format-text.ts'

export const MOMENT_KINDS: Record<
  MomentKind,
  { readonly icon: typeof Flag; readonly name: string; readonly isMistake?: true }
> = {
  scout: { icon: Binoculars, name: formatText('momentList.scout') },
  expansion: { icon: House, name: formatText('momentList.expansion') },
  'move-out': { icon: Flag, name: formatText('momentList.moveOut') },
  fight: { icon: Swords, name: formatText('momentList.fight') },
  drop: { icon: PlaneLanding, name: formatText('momentList.drop') },
  'run-by': { icon: Footprints, name: formatText('momentList.runBy') },
  'wall-closed': { icon: BrickWall, name: formatText('momentList.wallClosed') },
  'wall-leak': { icon: DoorOpen, name: formatText('momentList.wallLeak'), isMistake: true },
  'costly-move': { icon: OctagonAlert, name: formatText('momentList.costlyMove'), isMistake: true },
}
