// Text for users, as plain data that can be cached and sent between processes. The wording is in
// resources/locales/en.json, and `formatMessage` in presentation/messages applies it.
import type catalogue from '../../../resources/locales/en.json'

type Catalogue = typeof catalogue

/** The `section.key` of an entry of en.json. Write codes as whole string literals, so that they can be searched for. */
export type MessageCode = {
  [Section in keyof Catalogue]: `${Section}.${keyof Catalogue[Section] & string}`
}[keyof Catalogue]

/** A unit type's name, which a locale can translate. With `count`, a quantity: `an SCV`, `4 Factories`. */
export interface UnitNameParam {
  /** The `label` of a `UnitType`. */
  readonly unit: string
  readonly count?: number
}

/** A game time, formatted as `6:32`. */
export interface ClockParam {
  readonly clockSeconds: number
}

/** A string is inserted verbatim, and an array as a list: `a, b and c`. */
export type MessageParam = string | number | boolean | Message | UnitNameParam | ClockParam | readonly MessageParam[]
export type MessageParams = Readonly<Record<string, MessageParam>>

export interface Message {
  readonly code: MessageCode
  readonly params?: MessageParams
}

export const createMessage = (code: MessageCode, params?: MessageParams): Message =>
  params ? { code, params } : { code }

/** Wraps text that has no translation, such as a user's own text or an operating system's error. */
export const createVerbatimMessage = (text: string): Message => createMessage('common.verbatim', { text })

/** Joins `items`, which must not be empty, as `a, b, c`. */
export const joinWithCommas = (items: readonly MessageParam[]): MessageParam =>
  items.reduce((first, rest) => createMessage('common.commaList', { first, rest }))

/** Concatenates whole sentences into one paragraph, skipping the absent ones. */
export const joinSentences = (first: Message, ...others: readonly (Message | false | null | undefined)[]): Message =>
  others.reduce<Message>(
    (text, rest) => (rest ? createMessage('common.sentences', { first: text, rest }) : text),
    first,
  )
