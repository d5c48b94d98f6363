/** The answers of a priority drill. Apart from the schemas, so that the window does not load the validator. */
export const PRIORITY_CHOICES = ['workers', 'supply', 'spend', 'expand', 'upgrade', 'scout'] as const
export type PriorityChoice = (typeof PRIORITY_CHOICES)[number]
