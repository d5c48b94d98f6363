// Checks the positions, unit types and players of notes, steps and drills against the games that they belong to.
import type { Note, Step } from '../analysis/model/notes/note-schemas.ts'
import type { ReplayInfo } from '../analysis/model/replay-info.ts'
import { TILE_SIZE, type Pixel } from '../analysis/grid/coordinates.ts'
import { createInputError, runWithFileName } from '../analysis/input-error.ts'
import { getGameRules } from '../analysis/games/registry.ts'
import type { LessonBundle, BundledGame } from '../exports/lessons/lesson-file.ts'
import { createMessage, type Message } from '../analysis/model/message.ts'
import { describeFile, type GameDescription } from './files/describe-files.ts'
import type { Drill, DrillAnswer, NamedBuilding } from '../analysis/model/notes/drill-schemas.ts'

export type DescribedBundle = LessonBundle<BundledGame & GameDescription>

function validatePointsAndUnits(
  { game, map }: ReplayInfo,
  label: Message,
  points: readonly Pixel[],
  units: readonly string[],
): void {
  const outOfBoundsPoint = points.find(([x, y]) => x >= map.width * TILE_SIZE || y >= map.height * TILE_SIZE)
  if (outOfBoundsPoint) throw createInputError('lessonFile.outsideMap', { item: label, point: outOfBoundsPoint.join() })
  const unknownUnit = units.find((unit) => !getGameRules({ game }).units.some(({ name }) => name === unit))
  if (unknownUnit) throw createInputError('lessonFile.unknownUnit', { item: label, unit: unknownUnit })
}

function validateNote(info: ReplayInfo, label: Message, note: Note): void {
  const isRoute = note.kind === 'route'
  validatePointsAndUnits(
    info,
    label,
    [...note.points, ...((isRoute && note.snapped) || [])],
    isRoute ? [note.unit] : [],
  )
}

function validatePlayer({ players }: ReplayInfo, label: Message, player: number | null): void {
  if (player !== null && !players.some(({ slot, observer }) => slot === player && !observer))
    throw createInputError('lessonFile.unknownPlayer', { item: label })
}

function validateBuildings(info: ReplayInfo, label: Message, buildings: readonly NamedBuilding[]): void {
  const corners = buildings.map(({ tile: [x, y] }): Pixel => [x * TILE_SIZE, y * TILE_SIZE])
  validatePointsAndUnits(
    info,
    label,
    corners,
    buildings.map(({ unit }) => unit),
  )
}

function validateDrill(info: ReplayInfo, label: Message, drill: Drill, answer?: DrillAnswer): void {
  validatePlayer(info, label, drill.player)
  if (drill.kind === 'route') validatePointsAndUnits(info, label, drill.actual, [drill.unit])
  else if (drill.kind === 'fight')
    validatePointsAndUnits(info, label, [drill.from, drill.position, drill.home], [drill.unit])
  else if (drill.kind === 'wall') {
    validatePointsAndUnits(info, label, [drill.position], drill.available)
    validateBuildings(info, label, [{ unit: drill.against, tile: drill.start }, ...drill.actual, ...drill.best])
  }
  if (answer?.kind === 'route') validatePointsAndUnits(info, label, answer.via, [])
  if (answer?.kind === 'wall') validateBuildings(info, label, answer.buildings)
}

function validateStep(info: ReplayInfo | undefined, label: Message, step: Step): void {
  const { planning, move, wall, player, marker, computedRoute } = step
  if (!info) throw createInputError('lessonFile.missingGame', { item: label })
  validatePlayer(info, label, player)
  if (step.drill) validateDrill(info, label, step.drill)
  const { from, to, via, whatIf } = planning
  const points = [from, to, marker, ...via, ...whatIf.map(({ position }) => position)].filter((point) => point !== null)
  const units = [...[planning, ...whatIf].map(({ unit }) => unit), ...(planning.group ?? [])]
  validatePointsAndUnits(info, label, points, units)
  if (move) validatePointsAndUnits(info, label, [...move.went, ...move.suggested], [move.unit])
  if (computedRoute) validatePointsAndUnits(info, label, computedRoute.points, [computedRoute.unit])
  for (const note of step.notes) validateNote(info, label, note)
  if (!wall) return
  validatePointsAndUnits(info, label, [], [wall.against])
  validateBuildings(info, label, wall.plan?.buildings ?? [])
}

function validateGame(game: BundledGame): BundledGame & GameDescription {
  const description = describeFile(game.bytes)
  const { id, info } = description
  if (id !== game.id) throw createInputError('lessonFile.wrongGameFile')
  for (const [index, note] of game.notes.entries())
    validateNote(info, createMessage('lessonFile.noteLabel', { number: index + 1 }), note)
  for (const [index, { drill, answer }] of game.drillAttempts?.entries() ?? [])
    validateDrill(info, createMessage('lessonFile.drillAnswerLabel', { number: index + 1 }), drill, answer)
  return { ...game, ...description }
}

/** Parses each game, validates the notes and steps against it, and returns the bundle with the games' descriptions. */
export function validateBundle(bundle: LessonBundle): DescribedBundle {
  const games = bundle.games.map((game) => runWithFileName(game.fileName, () => validateGame(game)))
  for (const [lessonIndex, { steps }] of bundle.lessons.entries())
    for (const [stepIndex, step] of steps.entries())
      validateStep(
        games.find(({ id }) => id === step.replay)?.info,
        createMessage('lessonFile.stepLabel', { lesson: lessonIndex + 1, step: stepIndex + 1 }),
        step,
      )
  return { ...bundle, games }
}
