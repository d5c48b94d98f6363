import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { opponentMethods } from '../../../src-preload/contract/opponents.ts'
import { createOpponentReport } from '../profiles/opponent-report.ts'
import type { Session } from '../service-context.ts'

export const createOpponentHandlers = (session: Session): Handlers<typeof opponentMethods> => ({
  getOpponentReport: ({ account, scope, task }) =>
    session.tasks.run(task, (controls) => createOpponentReport(session, account, scope, controls)),
})
