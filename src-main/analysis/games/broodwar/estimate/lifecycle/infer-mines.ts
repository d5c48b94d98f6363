import { computeCentroid } from '../../../../grid/centroid.ts'
import { getDistance, type Frame, type Pixel } from '../../../../grid/coordinates.ts'
import { isOnMap } from '../../../../tracking/movement/map-bounds.ts'
import type { MovementResult } from '../../../../tracking/movement/simulate-movement.ts'
import { findIndexAfter, findLatestEvent } from '../../../../tracking/timeline.ts'
import { CLOAKED, COMPLETED } from '../../../../tracking/unit-tracks.ts'
import { isInterruptingCommand } from '../commands/command-predicates.ts'
import { getOrderId, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { ORDER, UNIT_TYPES, UNIT } from '../ids.ts'
import { MISSING_VALUE, getFrameGap } from '../models/frame-gaps.ts'
import { createMessage } from '../../../../model/message.ts'
import { createLifecycleIndexLookup, createLifecycle, type UnitLifecycle } from './unit-lifecycle.ts'

const MINES_PER_VULTURE = 3
/** The time that a vulture takes to stop and lay a mine. */
const MINE_LAYING_FRAMES = 14
/** Vultures ordered together keep their formation, up to this distance from the clicked position. */
const MAX_FORMATION_OFFSET_PIXELS = 56
const MIN_MINE_PROBABILITY = 0.35
const LOOKAHEAD_COMMAND_COUNT = 12

interface LayingAttempt {
  readonly lifecycle: UnitLifecycle
  readonly startPosition: Pixel
  /** The frames needed to reach the target and lay, and the frames until the next interrupting command. */
  readonly requiredFrames: Frame
  readonly availableFrames: Frame
  readonly nextCommand: ResolvedCommand | undefined
}

/** Returns a lifecycle for each probable spider mine, based on whether the vulture had enough time and mines left. */
export function inferMines(
  game: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  movements: readonly MovementResult[],
): UnitLifecycle[] {
  const getLifecycleIndex = createLifecycleIndexLookup(game, lifecycles)
  const laidCounts = new Map<UnitLifecycle, number>()
  const commandCounts = new Map<UnitLifecycle, number>()
  const mines: UnitLifecycle[] = []
  for (const resolved of game.resolvedCommands) {
    const { command, frame, selection, slot } = resolved
    if (getOrderId(resolved) !== ORDER.layMine || command.kind !== 'targetedOrder') continue
    const attempts = selection.members.flatMap((member): LayingAttempt[] => {
      const index = getLifecycleIndex(member)
      if (index === undefined || lifecycles[index].deadByFrame < frame) return []
      const { x, y } = movements[index].trajectory.seekFrame(frame)
      const nextIndex = findIndexAfter(member.commands, frame)
      const nextCommand = member.commands
        .slice(nextIndex, nextIndex + LOOKAHEAD_COMMAND_COUNT)
        .find(isInterruptingCommand)
      const requiredFrames =
        MINE_LAYING_FRAMES + getDistance([x, y], command.position) / (1.2 * UNIT_TYPES[UNIT.vulture].speed)
      return [
        {
          lifecycle: lifecycles[index],
          startPosition: [x, y],
          requiredFrames,
          availableFrames: getFrameGap(nextCommand, frame),
          nextCommand,
        },
      ]
    })
    const getOutOfMinesFlag = ({ lifecycle }: LayingAttempt): number =>
      +((laidCounts.get(lifecycle) ?? 0) >= MINES_PER_VULTURE)
    attempts.sort(
      (a, b) =>
        getOutOfMinesFlag(a) - getOutOfMinesFlag(b) ||
        a.requiredFrames / a.availableFrames - b.requiredFrames / b.availableFrames,
    )
    const centroid = computeCentroid(attempts.map(({ startPosition }) => startPosition))

    attempts.forEach(({ lifecycle, startPosition, requiredFrames, availableFrames, nextCommand }, rank) => {
      const vulture = lifecycle.taggedUnit as TaggedUnit
      const features = {
        rank,
        selectionSize: attempts.length,
        requiredFrames,
        availableFrames,
        spareFrames: availableFrames - requiredFrames,
        availableFraction: availableFrames / requiredFrames,
        isQueued: +command.queued,
        laidMineCount: laidCounts.get(lifecycle) ?? 0,
        layCommandCount: commandCounts.get(lifecycle) ?? 0,
        isNextCommandLay: +(nextCommand !== undefined && getOrderId(nextCommand) === ORDER.layMine),
        nextCommandDistance:
          nextCommand && 'position' in nextCommand.command
            ? getDistance(nextCommand.command.position, command.position)
            : MISSING_VALUE,
        selectionAgeFrames: frame - selection.frame,
        framesSinceCommand: getFrameGap(findLatestEvent(vulture.commands, frame - 1), frame),
        framesToLastObservation: lifecycle.aliveUntilFrame - frame,
        framesToDeathBound: Math.min(lifecycle.deadByFrame - frame, MISSING_VALUE),
        ageFrames: frame - lifecycle.forms[0].frame,
      }
      commandCounts.set(lifecycle, features.layCommandCount + 1)
      if (availableFrames > requiredFrames) laidCounts.set(lifecycle, features.laidMineCount + 1)
      const probability = game.predictOutcome('mineSuccess', features, { resolved, rank })
      const [dx, dy] = [startPosition[0] - centroid[0], startPosition[1] - centroid[1]]
      const scale = Math.min(1, MAX_FORMATION_OFFSET_PIXELS / (Math.hypot(dx, dy) || 1))
      const [x, y] = [Math.round(command.position[0] + dx * scale), Math.round(command.position[1] + dy * scale)]
      const layFrame = Math.round(frame + Math.min(requiredFrames, availableFrames))
      if (probability < MIN_MINE_PROBABILITY || layFrame >= game.frames || !isOnMap(game.terrain, [x, y])) return
      const forms = [{ frame: layFrame, type: UNIT_TYPES[UNIT.mine], flags: COMPLETED | CLOAKED }]
      mines.push(
        createLifecycle({
          slot,
          creationProbability: probability,
          position: [x, y],
          forms,
          notes: [{ frame, message: createMessage('evidence.mineLaid'), x, y }],
        }),
      )
    })
  }
  return mines
}
