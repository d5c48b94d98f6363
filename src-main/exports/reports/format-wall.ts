// User-facing text about walls, shared by the command line, the window and the pictures.
import { formatClock } from '../../analysis/model/clock.ts'
import { PIXEL_COORDINATES, type CoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import type { GameRules } from '../../analysis/model/rules.ts'
import { isLowered } from '../../analysis/walls/piece-types.ts'
import type { Building, Door, Wall, WallCheck, WallRequest } from '../../analysis/walls/wall.ts'
import { createMessage, joinSentences } from '../../analysis/model/message.ts'
import { describeUnit, describeClock, describeLength, describePoint } from '../../analysis/model/message-params.ts'
import { formatMessage, formatText } from '../../presentation/messages/format-message.ts'

const formatTypeLabels = ({ units }: GameRules, types: readonly number[]): string =>
  [...new Set(types.map((type) => formatMessage(describeUnit(units[type]))))].join(', ')

export function formatWallCheckSummary(
  { units }: GameRules,
  { blocks, passes, mayClimb, blockedAnyway, leaks }: WallCheck,
): string {
  if (passes.length === 0) {
    const params = { climbers: mayClimb.map((type) => describeUnit(units[type])), climberCount: mayClimb.length }
    return formatText(blockedAnyway.length === blocks.length ? 'wallReport.unreachable' : 'wallReport.tight', params)
  }
  return formatText(leaks.length === 0 ? 'wallReport.open' : 'wallReport.leaky', { count: leaks.length })
}

export const formatPassability = (rules: GameRules, { blocks, passes, mayClimb }: WallCheck): string[] =>
  blocks.length > 0 && passes.length > 0
    ? [
        createMessage('wallReport.blocks', { units: formatTypeLabels(rules, blocks) }),
        createMessage('wallReport.passes', { units: formatTypeLabels(rules, passes) }),
        ...(mayClimb.length > 0
          ? [createMessage('wallReport.mayClimb', { units: formatTypeLabels(rules, mayClimb) })]
          : []),
      ].map(formatMessage)
    : []

/** Formats a line that names the neutrals that a wall relies on, if there are any. */
export const formatRequiredNeutrals = (rules: GameRules, { reliesOn }: Pick<Wall, 'reliesOn'>): string[] =>
  reliesOn.length > 0 ? [formatText('wallReport.reliesOn', { units: formatTypeLabels(rules, reliesOn) })] : []

/** Formats a line that names the lowered depots among `buildings`, if there are any. */
export function formatLoweredDepots(
  rules: GameRules,
  buildings: readonly Building[],
  { convertTile }: CoordinateSystem,
): string[] {
  const tiles = buildings
    .filter((building) => isLowered(rules, building))
    .map(({ tile }) => describePoint(convertTile(tile)))
  return tiles.length > 0 ? [formatText('wallReport.lowered', { tiles, count: tiles.length })] : []
}

export const formatWallSearchTitle = ({ units }: GameRules, { race, against }: WallRequest): string =>
  formatText('wallReport.searchTitle', { race: { unit: race }, unit: describeUnit(units[against]) })

export const formatWallKind = ({ kind, detour }: Wall, coordinateSystem = PIXEL_COORDINATES): string =>
  formatText('wallReport.kind', {
    kind,
    length: describeLength({ countsInTiles: coordinateSystem.usesCells || undefined }, detour ?? 0),
  })

/** Formats the units that plug a door, such as "a Zealot" or "2 Zealots". */
const formatDoorPlugs = ({ units }: GameRules, { plug, stand }: Pick<Door, 'plug' | 'stand'>): string =>
  formatText('wallReport.plugs', { count: stand.length, unit: describeUnit(units[plug]) })

/**
 * Formats a wall's cost, timing, door and passing units. Set `omitPlugPositions` next to a drawing that already shows
 * the plugs.
 */
export function formatWallDetails(
  rules: GameRules,
  { cost, timing, spawn, door, passes, kind, reliesOn }: Wall,
  coordinateSystem = PIXEL_COORDINATES,
  omitPlugPositions = false,
): string[] {
  const { usesCells } = coordinateSystem
  const timeParams = { time: describeClock(rules, timing.completed), hasDoor: door !== null }
  const isUnfinished = timing.completed > timing.from
  const completion =
    cost.minerals > 0
      ? createMessage('wallReport.cost', { ...cost, ...timeParams })
      : createMessage(isUnfinished ? 'wallReport.finishing' : 'wallReport.standing', timeParams)
  const lines = [joinSentences(completion, spawn && createMessage('wallReport.spawn', { spawn }))]
  if (door)
    lines.push(
      createMessage(omitPlugPositions ? 'wallReport.plug' : 'wallReport.plugAt', {
        width: describeLength({ countsInTiles: usesCells || undefined }, door.gap),
        plugs: formatDoorPlugs(rules, door),
        usesCells,
        positions: door.stand.map(coordinateSystem.formatPoint).join(formatText('wallReport.positionSeparator')),
      }),
    )
  if (kind === 'closed' && passes.length > 0)
    lines.push(createMessage('wallReport.stillPasses', { units: formatTypeLabels(rules, passes) }))
  return [...lines.map(formatMessage), ...formatRequiredNeutrals(rules, { reliesOn })]
}

/** Formats a wall's build order as one line, or as none if nothing remains to be made. */
export function formatBuildOrder(rules: GameRules, { timing: { buildOrder, source } }: Wall): string[] {
  const steps = buildOrder.map(({ type, tile, isPlug, begins }) =>
    formatText('wallReport.buildStep', {
      time: describeClock(rules, begins),
      unit: describeUnit(rules.units[type]),
      role: tile ? 'piece' : isPlug ? 'plug' : 'prerequisite',
    }),
  )
  return steps.length > 0 ? [formatText('wallReport.buildOrder', { source, steps: steps.join(', ') })] : []
}

/** Formats the caption lines for the picture of a wall search result. */
export function formatWallCaption(rules: GameRules, wall: Wall, coordinateSystem = PIXEL_COORDINATES): string[] {
  const { rushes } = wall.timing
  const formatEarliestTime = (frames: number[]): string => formatClock(rules, Math.min(...frames))
  const [rushFrames, allInFrames] = [rushes.map(({ arrives }) => arrives), rushes.map(({ allIn }) => allIn)]
  return [
    ...formatBuildOrder(rules, wall),
    ...formatWallDetails(rules, wall, coordinateSystem, true),
    ...(rushes.length > 0
      ? [
          formatText('wallReport.rushTimes', {
            rush: formatEarliestTime(rushFrames),
            allIn: formatEarliestTime(allInFrames),
          }),
        ]
      : []),
  ]
}
