import { matchLanguage, type Language } from '../analysis/model/language.ts'
import type { Library } from '../library/library.ts'
import { setLanguage } from '../presentation/messages/languages.ts'

/** The page is blank until it has its language. This timeout outlasts an import's commit. */
const LOCK_TIMEOUT_MS = 1000

/** Holds the user's language, and applies it to this process. Each worker job inherits the process's language. */
export class LanguageSetting {
  readonly #library: Library
  /** Kept in memory too, so that the language can be changed while the library is read-only. */
  #chosenLanguage: Language | null = null

  constructor(library: Library) {
    this.#library = library
  }

  /** Applies and returns the user's language, or else that of the BCP 47 tag `systemLocale`. */
  resolve(systemLocale: string): Language {
    this.#chosenLanguage ??= this.#library.tryRead(() => this.#library.settings.get('language'))
    const language = this.#chosenLanguage ?? matchLanguage(systemLocale)
    setLanguage(language)
    return language
  }

  /** Like `resolve`, but first waits up to `LOCK_TIMEOUT_MS` for another process's lock on the library. */
  async resolveWhenUnlocked(systemLocale: string): Promise<Language> {
    await this.#library
      .retryWhileLocked(() => this.#library.settings.get('language'), AbortSignal.timeout(LOCK_TIMEOUT_MS))
      .catch(() => null)
    return this.resolve(systemLocale)
  }

  save(language: Language): void {
    this.#chosenLanguage = language
    setLanguage(language)
    this.#library.tryWrite(() => this.#library.settings.set('language', language))
  }
}
