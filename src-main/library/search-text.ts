/**
 * Applies NFKC normalization and lowercases. SQLite case-folds only ASCII, and macOS stores Korean file names
 * decomposed.
 */
export const normalizeSearchText = (text: string): string => text.normalize('NFKC').toLowerCase()
