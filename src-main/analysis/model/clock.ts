import type { Frame } from '../grid/coordinates.ts'
import type { GameRules } from './rules.ts'

/** Formats `frame` as game time: `6:32`, or `1:06:32` from one hour on. */
export function formatClock({ framesPerSecond }: Pick<GameRules, 'framesPerSecond'>, frame: Frame): string {
  const seconds = Math.floor(frame / framesPerSecond + 1e-6)
  const padTwoDigits = (value: number): string => String(value).padStart(2, '0')
  const minutes = Math.floor(seconds / 60)
  const prefix = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padTwoDigits(minutes % 60)}`
  return `${prefix}:${padTwoDigits(seconds % 60)}`
}

/** Parses `6:30`, `6:30.5` or `1:06:30` to seconds. Returns NaN for any other text. */
export const parseClockSeconds = (text: string): number =>
  /^\d+(:[0-5]\d){1,2}(\.\d+)?$/.test(text) ? text.split(':').reduce((sum, part) => sum * 60 + +part, 0) : NaN
