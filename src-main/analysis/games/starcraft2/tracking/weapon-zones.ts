import { NEVER, type WeaponZone } from '../../../tracking/unit-tracks.ts'
import type { UnitLifecycle } from './lifecycles.ts'
import { SPELL_RANGE_PIXELS } from './order-collector.ts'

/** One of several selected units takes each cast, so any cast this close to the last may be the unit's own. */
const CAST_WINDOW_FRAMES = 112

/** Lists the zones that `lifecycle` was ordered to cover, one for each time that it took a form with a zone weapon. */
export function listWeaponZones({ states, orders }: UnitLifecycle): Omit<WeaponZone, 'unit'>[] {
  return states.flatMap(({ frame, type }, index) => {
    if (index === 0 || !type.groundWeapon?.zoneRadius) return []
    const casts = orders.filter(
      (order) => order.range === SPELL_RANGE_PIXELS && order.frame >= states[index - 1].frame && order.frame <= frame,
    )
    const candidates = casts.filter((cast) => casts[casts.length - 1].frame - cast.frame <= CAST_WINDOW_FRAMES)
    if (candidates.length === 0) return []
    const [xs, ys] = [candidates.map(({ x }) => x), candidates.map(({ y }) => y)]
    const center = { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
    return { frame, endFrame: states.at(index + 1)?.frame ?? NEVER, center }
  })
}
