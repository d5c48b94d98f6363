/** Incremented when a field is removed or changes meaning, but not when a field is added. */
export const FORMAT_VERSION = 1
