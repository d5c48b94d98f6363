// The defaults, choices and limits of request parameters. This module does not load zod.

export const PLANNERS = ['shortest', 'avoid', 'safest', 'detour'] as const
export const INFLUENCE_MODES = ['ignore', 'prefer', 'forbid'] as const

/**
 * Seconds of travel time equivalent to one hit point. At this value, avoiding a turret justifies a minute of flight,
 * and avoiding a lone worker a few seconds of walking.
 */
export const DEFAULT_CAUTION = 0.5

export const MAX_GROUP_SIZE = 400
export const MAX_VIA_POINTS = 100
export const MAX_ALTERNATIVES = 3

export const DEFAULT_MEMORY_HALF_LIFE_SECONDS = 30
export const DEFAULT_DECAY = 0.15
export const DEFAULT_MOMENTUM = 0.5

/** The inclusive ranges of a wall request's integer parameters. */
export const SEARCH_LIMITS = {
  doorWidth: { min: 16, max: 192 },
  reach: { min: 2, max: 24 },
  maxPieces: { min: 1, max: 8 },
  count: { min: 1, max: 10_000 },
  timeLimit: { min: 0, max: 3_600_000 },
} as const
