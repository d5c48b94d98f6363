import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { getDistance, type Pixel } from '../analysis/grid/coordinates.ts'
import { findSymmetries } from '../analysis/heatmaps/symmetry.ts'
import { describeUnit } from '../analysis/model/message-params.ts'
import { createMessage, type Message } from '../analysis/model/message.ts'
import type { Race } from '../analysis/model/rules.ts'
import { alignGame } from '../analysis/opponent/align-games.ts'
import { APPROACH_KINDS } from '../analysis/opponent/approaches.ts'
import { planDrop } from '../analysis/opponent/drop-plan.ts'
import type { OpponentGame } from '../analysis/opponent/opponent-game.ts'
import { planCounterWall } from '../analysis/opponent/wall-plan.ts'
import { groupByFrequency } from '../analysis/profile/statistics.ts'
import { describeClockPosition } from '../analysis/review/locations.ts'
import { formatText } from '../presentation/messages/format-message.ts'
import {
  createDropSection,
  createOpeningSection,
  createTimingSection,
  createWallSection,
  listApproaches,
} from '../presentation/opponent-text.ts'
import type { ReportSection } from '../presentation/report-section.ts'
import type { JobContext } from './job-context.ts'
import { searchWalls } from './wall-search.ts'
import { renderWallPicture } from './walls.ts'

/** Indexes into the map's starts. Each defaults to the most frequent one in the games. */
interface StartChoice {
  readonly opponentStart?: number
  readonly ownStart?: number
}

interface SectionRequest extends StartChoice {
  readonly games: readonly OpponentGame[]
  /** Whether all of `games` are on the analysis' map. */
  readonly hasMap: boolean
  /** The reader's race. */
  readonly race: Race
}

export interface OpponentSections extends StartChoice {
  readonly sections: readonly ReportSection[]
  /** The name of each of the map's starts. Empty without a map. */
  readonly startNames: readonly Message[]
}

const createPicture = (png: Uint8Array, description: Message): NonNullable<ReportSection['pictures']>[number] => ({
  url: `data:image/png;base64,${Buffer.from(png).toString('base64')}`,
  description,
})

/** Returns the index of the start that the most `points` are nearest to, other than `excludedIndex`. */
function findUsualStart(starts: readonly Pixel[], points: readonly Pixel[], excludedIndex?: number): number {
  const indexes = [...starts.keys()].filter((index) => index !== excludedIndex)
  const nearestIndexes = points.map(
    (point) => indexes.toSorted((a, b) => getDistance(starts[a], point) - getDistance(starts[b], point))[0],
  )
  return groupByFrequency(nearestIndexes, Number).at(0)?.[0] ?? indexes[0]
}

async function createMapSections(
  analysis: GameAnalysis,
  { games, race, ...choice }: SectionRequest,
  context: JobContext,
): Promise<OpponentSections> {
  const { match, rules, terrain } = analysis
  const starts = terrain.starts.map(({ main }) => terrain.bases[main].position)
  const symmetries = findSymmetries(terrain.map)
  const isValidIndex = (index?: number): index is number => index !== undefined && index < starts.length
  const opponentIndex = isValidIndex(choice.opponentStart)
    ? choice.opponentStart
    : findUsualStart(
        starts,
        games.map(({ start }) => start),
      )
  const alignGames = (ownStart: Pixel | null): OpponentGame[] =>
    games.flatMap((game) => alignGame(terrain.map, symmetries, game, starts[opponentIndex], ownStart) ?? [])
  const ownIndex =
    isValidIndex(choice.ownStart) && choice.ownStart !== opponentIndex
      ? choice.ownStart
      : findUsualStart(
          starts,
          alignGames(null).map(({ enemyStart }) => enemyStart),
          opponentIndex,
        )
  const alignedGames = alignGames(starts[ownIndex])
  const map = {
    rules,
    terrain,
    opponentStart: starts[opponentIndex],
    ownStart: starts[ownIndex],
    gameCount: alignedGames.length,
  }

  const { renderApproachPicture, renderDropPicture } = await import('../presentation/pictures/opponent-pictures.ts')
  const routeSection: ReportSection = {
    heading: createMessage('opponent.routes'),
    paragraphs: [
      createMessage('opponent.routeHint', { count: alignedGames.length, hasOtherStarts: starts.length > 2 }),
      ...(alignedGames.length < games.length
        ? [createMessage('heatmap.unlikeStarts', { count: games.length - alignedGames.length })]
        : []),
    ],
    pictures: APPROACH_KINDS.flatMap((kind) => {
      const approaches = listApproaches(alignedGames, kind)
      const description = createMessage('opponent.approach', { kind })
      return approaches.length > 0 ? createPicture(renderApproachPicture(map, kind, approaches), description) : []
    }),
  }

  const attacks = listApproaches(games, 'attack')
  const wallPlan =
    attacks.length > 0
      ? await planCounterWall(analysis, attacks[0], race, terrain.starts[ownIndex].tile, (request) =>
          searchWalls(analysis, request, { ...context, reportProgress: () => undefined }),
        )
      : null
  const wallSection = createWallSection(rules, attacks, games.length, wallPlan)
  const wallPng =
    wallPlan &&
    (await renderWallPicture(analysis, {
      start: wallPlan.start,
      buildings: wallPlan.wall.buildings,
      door: wallPlan.wall.door,
      title: formatText('opponent.wallTitle', { unit: describeUnit(rules.units[wallPlan.against]) }),
      subtitle: terrain.map.name,
      notes: [],
    }))

  const defenders = alignedGames.flatMap((game) => (game.defenders ? [game.defenders] : []))
  const dropPlan = planDrop(analysis, defenders, race, map.ownStart, map.opponentStart)
  const dropSection = createDropSection(rules, dropPlan)
  return {
    opponentStart: opponentIndex,
    ownStart: ownIndex,
    startNames: starts.map((position) => describeClockPosition(match, position)),
    sections: [
      routeSection,
      { ...wallSection, pictures: wallPng ? [createPicture(wallPng, wallSection.heading)] : [] },
      {
        ...dropSection,
        pictures: dropPlan ? [createPicture(renderDropPicture(map, dropPlan), dropSection.heading)] : [],
      },
    ],
  }
}

/** Builds the sections of the opponent report. `analysis` is the newest of the games, which supplies the map and rules. */
export async function createOpponentSections(
  analysis: GameAnalysis,
  request: SectionRequest,
  context: JobContext,
): Promise<OpponentSections> {
  const { rules, terrain } = analysis
  const sections = [createOpeningSection(request.games), createTimingSection(rules, request.games)]
  if (request.hasMap && !terrain.map.isPlaceholder && terrain.starts.length >= 2) {
    const mapSections = await createMapSections(analysis, request, context)
    return { ...mapSections, sections: [...sections, ...mapSections.sections] }
  }
  const hint = createMessage(request.hasMap ? 'opponent.noTerrain' : 'opponent.chooseMap')
  return { startNames: [], sections: [...sections, { heading: createMessage('opponent.routes'), paragraphs: [hint] }] }
}
