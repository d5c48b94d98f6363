import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import type { Frame, Pixel } from '../../analysis/grid/coordinates.ts'
import { catchInputError } from '../../analysis/input-error.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import { packQuerySchema, type PackQuery } from '../../analysis/model/requests/pack.ts'
import { resolveCoveredFrame, type TimeInput } from '../requests/resolve-input.ts'
import { resolveFields } from '../requests/resolve-request.ts'

/** A route drawn by a user. */
export interface AnnotatedRoute {
  readonly text: string
  /** The unit type's name. */
  readonly unit: string
  readonly waypoints: readonly Pixel[]
  readonly remarks: readonly { readonly position: Pixel; readonly text: string }[]
  readonly fromFrame: Frame | null
  readonly toFrame: Frame | null
}

export interface PackRequest extends PackQuery {
  readonly annotations?: readonly AnnotatedRoute[]
  /** SHA-1 of the file, if it is a map. */
  readonly fileHash?: string
  /** What was left out when the request was resolved. */
  readonly warnings?: readonly Message[]
}

/** The options of `packQuerySchema` in the user's terms, which apply to every file in a directory. */
export interface PackInput {
  readonly at?: readonly TimeInput[]
  readonly player?: string
}

/** Resolves `input` against one game. A time that the game does not cover is left out, with a warning. */
export function resolvePackInput(analysis: GameAnalysis, input: PackInput): PackRequest {
  if (analysis.info.kind === 'map')
    return resolveFields(analysis, packQuerySchema, { ...input, at: [], player: undefined })
  const warnings: Message[] = []
  const addWarning = (cause: Message): void => void warnings.push(createMessage('warning.timeLeftOut', { cause }))
  const coveredTimes = input.at?.filter(
    (time) => catchInputError(() => resolveCoveredFrame(analysis, time), addWarning) !== null,
  )
  return { ...resolveFields(analysis, packQuerySchema, { ...input, at: coveredTimes }), warnings }
}
