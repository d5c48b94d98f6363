import type { Match } from '../../model/match.ts'
import { createMessage } from '../../model/message.ts'
import { getPlayerName } from '../describe-units.ts'
import { describeTrade, isLostBattle } from '../findings/battles/battle-findings.ts'
import { getBattles } from '../findings/battles/battles.ts'

import type { TurningPoint } from '../review.ts'
import { secondsToFrames } from '../samples.ts'
import { getSideIndex, getSideProbabilities } from '../side-probabilities.ts'
import type { WinProbability } from '../win-probability/win-probability.ts'

const WINDOW_SECONDS = 60
/** A smaller lasting fall in win probability is a gradual decline. */
const MIN_SWING = 0.08
/** A side with a lower win probability had lost already. */
const MIN_OPEN_PROBABILITY = 0.25
/** In minerals plus gas, at 100 a worker. A swing with a smaller change in the lead is noise of the model. */
const MIN_LEAD_CHANGE = 500

/** Returns the minute in which the side of `losingSlot` lost the most win probability that it never regained. */
export function findTurningPoint(
  match: Match,
  winProbability: WinProbability,
  losingSlot: number,
): TurningPoint | null {
  const { series } = winProbability
  const { step, sides } = series
  const slots = sides[getSideIndex(series, losingSlot)]
  const probabilities = getSideProbabilities(series, losingSlot)
  const laterMaxima = [...probabilities]
  for (let index = laterMaxima.length - 2; index >= 0; index--)
    laterMaxima[index] = Math.max(laterMaxima[index], laterMaxima[index + 1])
  const windowLength = Math.round(secondsToFrames(match, WINDOW_SECONDS) / step)
  const getEndIndex = (index: number): number => Math.min(index + windowLength, probabilities.length - 1)
  const swings = probabilities.map((probability, index) => probability - laterMaxima[getEndIndex(index)])
  const maxSwing = Math.max(...swings)
  if (maxSwing < MIN_SWING) return null

  // The estimate moves in steps as rounds of units finish, so a battle with most of the swing is the better explanation.
  const lost = slots
    .flatMap((slot) => getBattles(match, slot).map((battle) => ({ slot, battle })))
    .filter(({ battle }) => isLostBattle(match, battle))
    .map(({ slot, battle }) => {
      const index = Math.floor(battle.frame / step)
      const endIndex = Math.min(Math.ceil(battle.endFrame / step) + 1, probabilities.length - 1)
      const swing = probabilities[index] - (probabilities[endIndex] + laterMaxima[endIndex]) / 2
      return { slot, battle, index, endIndex, swing }
    })
    .filter(
      ({ index, swing }) => swing >= Math.max(MIN_SWING, maxSwing / 3) && probabilities[index] >= MIN_OPEN_PROBABILITY,
    )
    .sort((a, b) => b.swing - a.swing)
    .at(0)
  const index = lost?.index ?? swings.indexOf(maxSwing)
  const endIndex = lost?.endIndex ?? getEndIndex(index)
  const range = { frame: index * step, endFrame: endIndex * step }
  const enemySlot = sides[1 - getSideIndex(series, losingSlot)][0]
  const computeLeadChange = (field: 'workers' | 'armyValue'): number =>
    [range.endFrame, range.frame]
      .map(
        (frame) => winProbability.getState(enemySlot, frame)[field] - winProbability.getState(losingSlot, frame)[field],
      )
      .reduce((after, before) => Math.round(after - before))
  const [workers, armyValue] = [computeLeadChange('workers'), computeLeadChange('armyValue')]
  // A player who is about to leave stops producing, so a swing that the end cuts short explains nothing.
  const isCutShort = endIndex - index < windowLength
  if (
    !lost &&
    (isCutShort || Math.max(100 * workers, armyValue) < MIN_LEAD_CHANGE || probabilities[index] < MIN_OPEN_PROBABILITY)
  )
    return null
  return {
    frame: lost?.battle.frame ?? range.frame,
    endFrame: lost?.battle.endFrame ?? range.endFrame,
    player: lost?.slot ?? losingSlot,
    probabilityBefore: +probabilities[index].toFixed(4),
    probabilityAfter: +probabilities[endIndex].toFixed(4),
    position: lost?.battle.position ?? null,
    message: lost
      ? describeTrade(match, lost.slot, lost.battle)
      : createMessage('review.quietSwing', {
          player: getPlayerName(match, enemySlot),
          field: 100 * workers > armyValue ? 'workers' : 'army',
          workers,
          armyValue: Math.round(armyValue / 50) * 50,
        }),
  }
}
