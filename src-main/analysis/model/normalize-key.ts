/** Lowercases `name` and removes all but letters and digits, so `From X`, `from_x` and `fromX` are equal. */
export const normalizeKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
