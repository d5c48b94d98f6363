import type { ScheduleEntry } from '../../src-preload/contract/index.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { openDrill } from './drill-mode.svelte.ts'

/** The user's missed drills, in all games. */
class DrillSchedule {
  entries = $state.raw<readonly ScheduleEntry[]>([])
  isDialogOpen = $state(false)
  #refreshedAt = $state(0)

  readonly dueEntries: readonly ScheduleEntry[] = $derived(
    this.entries.filter(({ dueAt }) => dueAt <= this.#refreshedAt),
  )

  readonly refresh = async (): Promise<void> => {
    this.entries = (await service.listScheduledDrills().catch(messages.reportError)) ?? this.entries
    this.#refreshedAt = Date.now()
  }

  readonly openDialog = (): void => {
    this.isDialogOpen = true
    void this.refresh()
  }

  readonly startNextDrill = async (): Promise<void> => {
    const entry = this.dueEntries.at(0)
    if (entry) await openDrill(entry.replayId, entry.drill)
  }
}

export const drillSchedule = new DrillSchedule()
