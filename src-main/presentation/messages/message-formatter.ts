import IntlMessageFormat from 'intl-messageformat'
import type { Frame } from '../../analysis/grid/coordinates.ts'
import { formatClock } from '../../analysis/model/clock.ts'
import { createMessage, type Message, type MessageParam, type UnitNameParam } from '../../analysis/model/message.ts'
import type { GameId } from '../../analysis/model/rules.ts'
import { getPluralNoun, hasInitialVowelSound } from './english-nouns.ts'

/**
 * A file of resources/locales: ICU messages by section and key. In a translation, `unitNames`, `<game>UnitNames` and
 * `unitCounters` are keyed by English name instead.
 */
export type Catalogue = Readonly<Record<string, Readonly<Record<string, string>>>>

/** A Unicode noncharacter. It marks an entry's own text, so that a parameter's value is never inflected. */
const LITERAL_MARKER = '\ufdd0'
/** Matches after an argument, unless a space, ICU syntax or the next option's ASCII selector follows. */
const LITERAL_START_PATTERN = /(?<=\})(?=[^\s\w{}='])/g

export interface Translation {
  /** May be partial: a missing entry is formatted in English. */
  readonly catalogue: Catalogue
  /** Adapts the `literal` text of an entry to the formatted text before it. */
  readonly inflect?: (precedingText: string, literal: string) => string
}

/** Formats messages in one locale. Each entry is parsed on first use, so construction costs nothing. */
export class MessageFormatter {
  /** The game whose names take precedence. Both games have a Marine, which Korean players name differently in each. */
  game?: GameId
  readonly #locale: string
  readonly #catalogues: readonly Catalogue[]
  readonly #inflect: Translation['inflect']
  readonly #parsedEntries = new Map<string, IntlMessageFormat>()
  #listFormat?: Intl.ListFormat

  constructor(locale: string, english: Catalogue, translation?: Translation) {
    this.#locale = locale
    this.#catalogues = translation ? [translation.catalogue, english] : [english]
    this.#inflect = translation?.inflect
  }

  /** Throws if a message's code is unknown, or if its entry uses a parameter that the message lacks. */
  format(value: MessageParam): string {
    if (typeof value !== 'object') return String(value)
    if ('code' in value) return this.#formatMessage(value)
    if ('unit' in value) return this.#formatUnitName(value)
    if ('clockSeconds' in value) return formatClock({ framesPerSecond: 1 }, value.clockSeconds as Frame)
    this.#listFormat ??= new Intl.ListFormat(this.#locale)
    return this.#listFormat.format(value.map((item) => this.format(item)))
  }

  /** A `name` without an entry, such as an opener, is translated word by word if all its words have one. */
  translateName(name: string, game: GameId | undefined): string {
    const findName = (key: string): string | undefined =>
      this.#findEntry(`${game}UnitNames`, key) ?? this.#findEntry('unitNames', key)
    const entry = findName(name)
    if (entry !== undefined) return entry
    const words = name.split(' ').map((word) => (/^\d+$/.test(word) ? word : findName(word)))
    return words.includes(undefined) ? name : words.join(' ')
  }

  #formatMessage({ code, params = {} }: Message): string {
    const entry = this.#parsedEntries.getOrInsertComputed(code, () => this.#parseEntry(code))
    const values = Object.entries(params).map(([name, value]) => [
      name,
      typeof value === 'object' ? this.format(value) : value,
    ])
    const text = entry.format(Object.fromEntries(values)) as string
    const inflect = this.#inflect
    return inflect ? text.split(LITERAL_MARKER).reduce((result, literal) => result + inflect(result, literal)) : text
  }

  #parseEntry(code: string): IntlMessageFormat {
    const [section, key] = code.split('.')
    const source = this.#findEntry(section, key)
    if (source === undefined) throw new Error(`message code "${code}" is not in the catalogue`)
    const markedSource = this.#inflect ? source.replace(LITERAL_START_PATTERN, LITERAL_MARKER) : source
    return new IntlMessageFormat(markedSource, this.#locale, undefined, { ignoreTag: true })
  }

  #formatUnitName({ unit, count }: UnitNameParam): string {
    const name = this.translateName(unit, this.game)
    if (count === undefined) return name
    return this.#formatMessage(
      createMessage('common.unitCount', {
        count,
        name,
        counter: this.#findEntry('unitCounters', unit) ?? 'default',
        pluralName: getPluralNoun(name),
        startsWithVowel: hasInitialVowelSound(name),
      }),
    )
  }

  #findEntry(section: string, key: string): string | undefined {
    return this.#catalogues.find((catalogue) => Object.hasOwn(catalogue[section] ?? {}, key))?.[section][key]
  }
}
