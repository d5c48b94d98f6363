import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { operationMethods } from '../../../src-preload/contract/operations.ts'
import { OPERATIONS, type OperationName } from '../../analysis/model/requests/operations.ts'
import { getReplayId } from '../games/analysis-key.ts'
import type { Session } from '../service-context.ts'
import type { TaskControls } from '../task-registry.ts'

export type OperationHandlers = Handlers<typeof operationMethods>

/** Creates a handler for each operation, which runs it in a worker with the scheduling that it declares. */
export function createOperationHandlers({
  name: sessionName,
  pool,
  tasks,
  openingPriority,
}: Session): OperationHandlers {
  const entries = Object.entries(OPERATIONS).map(([name, { scheduling }]) => [
    name,
    ({ analysisKey, task, ...request }: { analysisKey: string; task?: string }): Promise<unknown> => {
      const runInWorker = (controls?: Partial<TaskControls>): Promise<unknown> =>
        // The contract has validated `request` against the schema of `name`.
        pool.runOnGame(analysisKey, name as OperationName, request as never, {
          queue: scheduling === 'latest' ? 'interactive' : scheduling,
          replaces: scheduling === 'latest' ? `${sessionName} ${name}` : undefined,
          ...controls,
        })
      // The secondary worker also reconstructs the next game.
      const runJob = (controls?: TaskControls): Promise<unknown> =>
        scheduling === 'secondary'
          ? openingPriority.runJob(getReplayId(analysisKey), (signal) =>
              runInWorker({ ...controls, signal: controls ? AbortSignal.any([signal, controls.signal]) : signal }),
            )
          : runInWorker(controls)
      return task === undefined ? runJob() : tasks.run(task, runJob)
    },
  ])
  return Object.fromEntries(entries)
}
