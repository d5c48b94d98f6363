import { randomUUID } from 'node:crypto'
import type { drillMethods } from '../../../src-preload/contract/drills.ts'
import type { Handlers } from '../../../src-preload/contract/method.ts'
import { computeDueTime } from '../../analysis/drills/drill-schedule.ts'
import { getGameRules } from '../../analysis/games/registry.ts'
import { getReplayId } from '../games/analysis-key.ts'
import type { Session } from '../service-context.ts'

export function createDrillHandlers({ library, pool, windows }: Session): Handlers<typeof drillMethods> {
  const { drills, replays } = library

  return {
    async answerDrill({ analysisKey, drill, answer }) {
      const replayId = getReplayId(analysisKey)
      const result = await pool.runOnGame(analysisKey, 'scoreDrill', { drill, answer }, { queue: 'interactive' })
      const attempt = { id: randomUUID(), drill, answer, answeredAt: Date.now(), score: result.score, author: null }
      const attempts = await library.retryWhileLocked(() => {
        drills.addAttempt(replayId, attempt)
        return drills.listAttempts(replayId, drill.id)
      })
      windows.refreshLibrary()
      return { ...result, dueAt: computeDueTime(attempts.filter(({ author }) => author === null)) }
    },
    listDrillAttempts: ({ replay, drillId }) => drills.listAttempts(replay, drillId),
    listScheduledDrills: () =>
      drills.listScheduledDrills().map((scheduled) => {
        const entry = replays.getEntry(scheduled.replayId)
        return { ...scheduled, entry, seconds: scheduled.drill.frame / getGameRules(entry.info).framesPerSecond }
      }),
    removeDrillAttempts({ replay, drillId }) {
      drills.removeOwnAttempts(replay, drillId)
      windows.refreshLibrary()
    },
  }
}
