import english from '../../../resources/locales/en.json' with { type: 'json' }
import { InputError, isInputError } from '../../analysis/input-error.ts'
import type { Language } from '../../analysis/model/language.ts'
import type { Message, MessageParam } from '../../analysis/model/message.ts'
import type { GameId } from '../../analysis/model/rules.ts'
import { MessageFormatter, type Translation } from './message-formatter.ts'

const englishFormatter = new MessageFormatter('en-GB', english)
let formatter = englishFormatter
let currentLanguage: Language = 'en'

export const getLanguage = (): Language => currentLanguage

/** Implements `setLanguage` of languages.ts. `translation` is undefined for English. */
export function setTranslation(language: Language, translation?: Translation): void {
  if (language === currentLanguage) return
  currentLanguage = language
  formatter = translation ? new MessageFormatter(language, english, translation) : englishFormatter
}

/** Selects the game whose translated unit names are used. Call it after `setLanguage`. */
export const setNamingGame = (game: GameId | undefined): void => void (formatter.game = game)

/** Formats a message, or a message parameter on its own: a unit name, a clock time or a list. */
export const formatMessage = (message: MessageParam): string => formatter.format(message)

/** Formats an entry of the catalogue, for text that is shown by the code that creates it. */
export const formatText = (code: Message['code'], params?: Message['params']): string => formatMessage({ code, params })

/** Translates the English `name` of a unit, research, race or strategy. A name without a translation is unchanged. */
export const formatName = (name: string): string => formatMessage({ unit: name })

/** Returns the distinct translations of the English `name` in both games. */
export const listNameTranslations = (name: string): string[] => [
  ...new Set((['broodwar', 'starcraft2'] as const).map((game) => formatter.translateName(name, game))),
]

/** Formats the cause of an `InputError` from any process, or returns the text of any other error. */
export function formatError(error: unknown): string {
  if (isInputError(error)) return formatMessage(error.detail)
  return error instanceof Error ? error.message : String(error)
}

/** Replaces the `message` of `value` with its `text`, at the same position among the keys, for JSON output. */
export const formatMessageField = (value: { readonly message: Message }): object =>
  Object.fromEntries(
    Object.entries(value).map((entry) => (entry[0] === 'message' ? ['text', formatMessage(value.message)] : entry)),
  )

InputError.formatDetail = (message) => englishFormatter.format(message)
