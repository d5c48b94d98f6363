import { getBuildingCenter, hasTrait } from '../../../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../../../grid/coordinates.ts'
import { COMPLETED, FLYING, NEVER } from '../../../../tracking/unit-tracks.ts'
import { isInterruptingCommand, isBuildingCommand } from '../commands/command-predicates.ts'
import type { ResolvedCommand } from '../commands/command-log.ts'
import { UNIT_TYPES } from '../ids.ts'
import type { BuildSite } from '../tag-assignment/build-sites.ts'
import { createMessage } from '../../../../model/message.ts'
import {
  addOrder,
  appendForms,
  createConstructionForms,
  endLifecycle,
  createCompletedForm,
  getFormAtFrame,
  getLastForm,
  getBuildingPosition,
  type UnitLifecycle,
} from './unit-lifecycle.ts'

/** The duration of a lift-off or a landing. */
const LIFT_OR_LAND_FRAMES = 48

/** The morph button disappears once a morph starts, so only the last of repeated commands succeeded. */
function addBuildingMorphs(lifecycle: UnitLifecycle, commands: readonly ResolvedCommand[]): void {
  const morphs = commands.flatMap(({ command, frame }) => {
    const type = command.kind === 'buildingMorph' ? UNIT_TYPES.at(command.type) : undefined
    return type ? [{ frame, type }] : []
  })
  morphs.forEach(({ frame, type }, index) => {
    if (morphs[index + 1]?.type.builtBy === type.builtBy || type.builtBy !== getLastForm(lifecycle).type.id) return
    const isCanceled = commands.some(
      (resolved) =>
        resolved.command.kind === 'cancelMorph' && resolved.frame > frame && resolved.frame < frame + type.buildFrames,
    )
    if (!isCanceled)
      appendForms(lifecycle, ...createConstructionForms(type, frame, getBuildingPosition(lifecycle, frame)))
  })
}

function addFlights(
  lifecycle: UnitLifecycle,
  commands: readonly ResolvedCommand[],
  buildSites: ReadonlyMap<ResolvedCommand, BuildSite>,
): void {
  const { type } = getLastForm(lifecycle)
  let currentPosition = getBuildingPosition(lifecycle, NEVER)
  let landing: { frame: Frame; position: Pixel } | null = null
  /** A landing that a click seemed to interrupt. It did happen if the building then acts as one on the ground. */
  let interruptedLanding: { frame: Frame; position: Pixel } | null = null
  let flight: { frame: Frame; destination: Pixel } | null = null
  const startLiftOff = (frame: Frame): void => {
    appendForms(lifecycle, { frame, type, flags: COMPLETED | FLYING })
    flight = { frame: frame + LIFT_OR_LAND_FRAMES, destination: currentPosition }
  }
  /** Redirects the flight to `destination` at `frame`, and returns the frame at which a landing there would finish. */
  const setFlightDestination = (frame: Frame, destination: Pixel): Frame => {
    const progress = flight
      ? Math.min(
          1,
          (Math.max(0, frame - flight.frame) * type.speed) / (getDistance(currentPosition, flight.destination) || 1),
        )
      : 0
    if (flight)
      currentPosition = [
        currentPosition[0] + progress * (flight.destination[0] - currentPosition[0]),
        currentPosition[1] + progress * (flight.destination[1] - currentPosition[1]),
      ]
    flight = { frame: Math.max(frame, flight?.frame ?? 0), destination }
    return Math.round(flight.frame + getDistance(currentPosition, destination) / type.speed + LIFT_OR_LAND_FRAMES)
  }
  const finishLanding = (deadlineFrame: Frame): void => {
    landing ??= interruptedLanding
    if (!landing) return
    appendForms(lifecycle, {
      ...createCompletedForm(type, Math.min(landing.frame, deadlineFrame)),
      position: (currentPosition = landing.position),
    })
    landing = interruptedLanding = flight = null
  }

  for (const resolved of commands) {
    const { command, frame } = resolved
    if (command.kind === 'liftOff') {
      if (flight && !landing && !interruptedLanding) continue
      finishLanding(frame - 1)
      startLiftOff(frame)
    } else if (command.kind === 'land' || (command.kind === 'build' && buildSites.has(resolved))) {
      // A building ordered to build an add-on first moves next to the add-on's site.
      const { tile } = command
      const landingPosition = getBuildingCenter(
        type,
        command.kind === 'land' ? tile : [tile[0] - type.tiles[0], tile[1] - 1],
      )
      if (!buildSites.has(resolved) || landingPosition[0] < 0 || landingPosition[1] < 0) continue
      if (command.kind === 'build') finishLanding(frame - 1)
      if (!flight && getDistance(landingPosition, currentPosition) < 1) continue
      if (!flight) startLiftOff(frame)
      landing = { frame: setFlightDestination(frame, landingPosition), position: landingPosition }
      addOrder(lifecycle, { frame, kind: 'move', x: landingPosition[0], y: landingPosition[1] })
    } else if (isBuildingCommand(resolved)) finishLanding(frame - 1)
    else if (flight && isInterruptingCommand(resolved)) {
      interruptedLanding = landing ?? interruptedLanding
      landing = null
      setFlightDestination(frame, 'position' in command ? command.position : currentPosition)
    }
  }
  if (landing) finishLanding(NEVER)
}

/** Applies a building's cancellation, Zerg morphs, lift-offs and landings to `lifecycle`. */
export function addBuildingChanges(
  lifecycle: UnitLifecycle,
  buildSites: ReadonlyMap<ResolvedCommand, BuildSite>,
): void {
  const { type, frame: completionFrame } = getLastForm(lifecycle)
  if (!lifecycle.taggedUnit || !hasTrait(type, 'building')) return
  const { commands } = lifecycle.taggedUnit
  const cancelCommand = commands.find(({ command }) => command.kind === 'cancelBuild')
  if (cancelCommand && type.race !== 'Zerg' && lifecycle.aliveUntilFrame < cancelCommand.frame + 48)
    return endLifecycle(lifecycle, cancelCommand.frame, createMessage('evidence.cancelled'))
  if (type.race === 'Zerg') addBuildingMorphs(lifecycle, commands)
  if (hasTrait(type, 'canLift'))
    addFlights(
      lifecycle,
      commands.filter(
        ({ frame }) => frame > completionFrame - type.buildFrames / 2 && getFormAtFrame(lifecycle, frame).type === type,
      ),
      buildSites,
    )
}
