import { getReplayId } from '../games/analysis-key.ts'
import type { SummaryScheduler } from '../profiles/summary-scheduler.ts'
import type { OperationHandlers } from './operation-handlers.ts'

/** Extends `getReview` to store the game's summary too, while the worker has the review that it is derived from. */
export const createReviewHandlers = (
  operations: OperationHandlers,
  scheduler: SummaryScheduler,
): Pick<OperationHandlers, 'getReview'> => ({
  async getReview(request) {
    const review = await scheduler.postponeJobsFor(async () => operations.getReview(request))
    scheduler.summarizeReviewedGame(getReplayId(request.analysisKey))
    return review
  },
})
