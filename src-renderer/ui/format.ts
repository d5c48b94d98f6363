import { getLanguage } from './format-text.ts'

export { formatInteger } from '../../src-main/presentation/messages/format-integer.ts'

export const formatPercent = (fraction: number): string => `${Math.round(100 * fraction)}%`

/** The system's locale, for its regional date order, unless the window is in another language. */
export const DATE_LOCALE = navigator.language.startsWith(getLanguage()) ? undefined : getLanguage()
const DATE_FORMAT = new Intl.DateTimeFormat(DATE_LOCALE, { dateStyle: 'medium' })
export const formatDate = (timestamp: number): string => DATE_FORMAT.format(timestamp)
