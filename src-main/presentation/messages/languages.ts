// Apart from format-message.ts, so that an entry point with English output does not load the translations.
import korean from '../../../resources/locales/ko.json' with { type: 'json' }
import type { Language } from '../../analysis/model/language.ts'
import { setTranslation } from './format-message.ts'
import { selectKoreanParticle } from './korean-particles.ts'
import type { Translation } from './message-formatter.ts'

const TRANSLATIONS: Record<Language, Translation | undefined> = {
  en: undefined,
  ko: { catalogue: korean, inflect: selectKoreanParticle },
}

/** Sets the language of `formatMessage` for this process or page. */
export const setLanguage = (language: Language): void => setTranslation(language, TRANSLATIONS[language])
