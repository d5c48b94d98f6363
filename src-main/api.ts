import type * as Api from '../types/index.d.ts'
import { openBotGame } from './hosts/bot/open-game.ts'
import { getInstallation } from './installation.ts'

export { isInputError } from './analysis/input-error.ts'

export const openGame: typeof Api.openGame = (source, options) =>
  Promise.try(() => openBotGame(source, options ?? {}, getInstallation(import.meta.dirname).wallWorkerScript))
