/** Rounds `value` and groups its thousands. Adding 0 turns -0 into 0. */
export const formatInteger = (value: number): string => (Math.round(value) + 0).toLocaleString('en')
