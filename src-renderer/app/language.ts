import { setLanguage } from '../../src-main/presentation/messages/languages.ts'
import { service } from './service.ts'

/** Applies the user's language, or else the system's, to the page and to the service. */
export async function loadLanguage(): Promise<void> {
  const language = await service.resolveLanguage({ systemLocale: navigator.language })
  setLanguage(language)
  document.documentElement.lang = language
}
