import type { Frame } from '../grid/coordinates.ts'
import type { FindingKind } from '../review/finding.ts'
import type { AnalysedGame } from './player-game.ts'
import { computeDecreaseProbability, type Proportion } from './statistics.ts'

/** A lesson's effect is measured over this many games before it and after it. */
export const LESSON_GAME_COUNT = 20
const MIN_LESSON_GAMES = 5
const MAX_P_VALUE = 0.05
/** A step usually shows the situation shortly before the mistake. */
const STEP_TOLERANCE_SECONDS = 15

/** A step in the middle of a mistake that lasts minutes, such as a gap in worker production, is about something else. */
const MAX_STEP_DEPTH_SECONDS = 30

/** How many games had a kind of mistake before and after a lesson about it. */
export interface LessonEffect {
  readonly kind: FindingKind
  readonly before: Proportion
  readonly after: Proportion
  readonly verdict: 'rarer' | 'moreCommon' | 'noClearChange' | 'tooFewGames'
}

/** Returns the kind of the finding that a lesson step at `frame` shows: of those that start or end then, the nearest to its start. */
export function findStepMistake({ findings, framesPerSecond }: AnalysedGame, frame: Frame): FindingKind | undefined {
  const tolerance = STEP_TOLERANCE_SECONDS * framesPerSecond
  return findings
    .filter((finding) => finding.frame - tolerance <= frame && frame <= finding.endFrame + tolerance)
    .filter(
      (finding) =>
        Math.min(frame - finding.frame, finding.endFrame - frame) <= MAX_STEP_DEPTH_SECONDS * framesPerSecond,
    )
    .sort((a, b) => Math.abs(a.frame - frame) - Math.abs(b.frame - frame))
    .at(0)?.kind
}

/** `earlierGames` must exclude the lesson's own games, which were chosen for having the mistake. */
export function measureLessonEffect(
  kind: FindingKind,
  earlierGames: readonly AnalysedGame[],
  laterGames: readonly AnalysedGame[],
): LessonEffect {
  const [before, after] = [earlierGames, laterGames].map((games) => ({
    count: games.filter(({ findings }) => findings.some((finding) => finding.kind === kind)).length,
    total: games.length,
  }))
  const effect = { kind, before, after }
  if (Math.min(before.total, after.total) < MIN_LESSON_GAMES) return { ...effect, verdict: 'tooFewGames' }
  if (computeDecreaseProbability(before, after) < MAX_P_VALUE) return { ...effect, verdict: 'rarer' }
  return {
    ...effect,
    verdict: computeDecreaseProbability(after, before) < MAX_P_VALUE ? 'moreCommon' : 'noClearChange',
  }
}
