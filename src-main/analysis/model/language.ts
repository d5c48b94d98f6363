/** The language of each file in resources/locales. */
export const LANGUAGES = ['en', 'ko'] as const
export type Language = (typeof LANGUAGES)[number]

/** Returns the language of the BCP 47 tag `locale`, or English if it has no catalogue. */
export const matchLanguage = (locale: string): Language =>
  LANGUAGES.find((language) => language === locale.split('-')[0].toLowerCase()) ?? 'en'
