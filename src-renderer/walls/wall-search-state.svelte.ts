import { untrack } from 'svelte'
import type {
  DescribedWall,
  DescribedWallSearch,
  Frame,
  Pixel,
  Progress,
  PlayerWall,
  WallSearchQuery,
  WallKind,
} from '../../src-preload/contract/index.ts'
import { service, startTask } from '../app/service.ts'
import type { Tool } from '../map/stage.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import type { ReplayWallState } from './replay-wall-state.svelte.ts'
import type { WallSelection } from './wall-selection.svelte.ts'

/** The state of the wall search, which restarts whenever its query changes. */
export class WallSearchState {
  goal = $state<WallKind | 'best'>('best')
  maxPieces = $state(4)
  timeLimitSeconds = $state(10)
  /**
   * Defaults to the race's first preset until the user sets it. `doorWidth` likewise defaults to the game's door width.
   */
  buildingSet: readonly number[]
  doorWidth: number
  /** The frame whose existing buildings the search uses; null for an empty map. */
  frame = $state<Frame | null>(null)

  progress = $state.raw<Progress | null>(null)
  /** The best walls so far, best first. */
  walls = $state.raw<readonly DescribedWall[]>([])
  selectedIndex = $state(0)
  result = $state.raw<DescribedWallSearch | null>(null)
  /** The reason that a search ended without a result. */
  errorMessage = $state<string | null>(null)

  readonly #game: GameSession
  readonly #walls: WallSelection
  #chosenPlace = $state.raw<WallSearchQuery['place'] | null>()
  /** The start and place of the most recently displayed replay wall. */
  #lastReplayWall = $state.raw<Pick<PlayerWall, 'start' | 'place'> | null>(null)
  #lastQueryJson = 'null'
  #task: { cancel(): void } | null = null

  constructor(game: GameSession, walls: WallSelection, replayWall: ReplayWallState) {
    this.#walls = walls
    this.#game = game
    this.buildingSet = $derived(walls.toolData?.races[walls.race].presets[0].set ?? [])
    this.doorWidth = $derived(walls.toolData?.doorWidth ?? 0)
    $effect(() => {
      if (walls.visibleMode === 'find' && JSON.stringify(this.#query) !== this.#lastQueryJson) untrack(this.startSearch)
    })
    $effect(() => void (replayWall.wall && (this.#lastReplayWall = replayWall.wall)))
    $effect(() => this.stopSearch)
  }

  /**
   * The place to search. Defaults to where the player walled, or else to the race's usual choke. Null while waiting for
   * the user to click a position.
   */
  get place(): WallSearchQuery['place'] | null {
    const { startIndex, race } = this.#walls
    if (this.#chosenPlace !== undefined) return this.#chosenPlace
    if (this.#walls.findStartIndex(this.#lastReplayWall?.start) === startIndex && this.#lastReplayWall)
      return this.#lastReplayWall.place
    return race === 'Terran' ? 'main' : 'natural'
  }

  set place(place: WallSearchQuery['place'] | null) {
    this.#chosenPlace = place
  }

  /** Whether the search uses the selected player's start and race. */
  get isForSelectedPlayer(): boolean {
    const { toolData, player, startIndex, race } = this.#walls
    return (
      this.#game.findPlayer(player)?.race === race &&
      this.#walls.findStartIndex(toolData?.starts[player ?? -1]) === startIndex
    )
  }

  get replayState(): WallSearchQuery['from'] {
    const [{ player }, { frame }] = [this.#walls, this]
    return player !== null && frame !== null && this.isForSelectedPlayer ? { player, frame } : undefined
  }

  get selectedWall(): DescribedWall | undefined {
    return this.walls[this.selectedIndex]
  }

  /** The top-left and bottom-right corners of the searched box. */
  get searchBoxCorners(): Pixel[] | null {
    const box = this.result?.place?.box
    return box
      ? [
          [box.left, box.top],
          [box.right, box.bottom],
        ]
      : null
  }

  get tool(): Tool | null {
    if (typeof this.place === 'string') return null
    return {
      hint: this.place ? formatText('wallPanel.clickWallAnotherPlace') : formatText('wallPanel.clickPassageWall'),
      cursor: 'crosshair',
      onClick: ({ position }) => Boolean((this.place = position)),
    }
  }

  readonly startSearch = (): void => {
    const query = this.#query
    this.stopSearch()
    this.#lastQueryJson = JSON.stringify(query)
    Object.assign(this, { walls: [], selectedIndex: 0, result: null, errorMessage: null })
    if (!query) return
    const task = startTask(
      (task) => service.findWalls({ analysisKey: this.#game.analysisKey, query, task }),
      (progress) => {
        if (this.#task !== task) return
        this.progress = progress
        if (progress.interim) this.#setWalls(progress.interim as DescribedWall[])
      },
    )
    this.#task = task
    this.progress = { label: formatText('label.findingWalls'), done: 0, total: 1 }
    const finishTask = (onFinished: () => void): void => {
      if (this.#task !== task) return
      this.#task = this.progress = null
      onFinished()
    }
    task.result.then(
      (result) => finishTask(() => this.#setWalls((this.result = result).walls)),
      ({ message }: Error) => finishTask(() => (this.errorMessage = formatText('wallPanel.searchFailed', { message }))),
    )
  }

  /** Cancels the running search and keeps the walls found so far. */
  readonly stopSearch = (): void => {
    if (!this.#task) return
    this.#task.cancel()
    this.#task = this.progress = null
    this.errorMessage = formatText('wallPanel.searchStopped', { hasWalls: this.walls.length > 0 })
  }

  #setWalls(walls: readonly DescribedWall[]): void {
    this.walls = walls
    if (this.selectedIndex >= walls.length) this.selectedIndex = 0
  }

  get #query(): WallSearchQuery | null {
    const { toolData, startTile: start, race, enemyType } = this.#walls
    const { place, buildingSet, doorWidth, maxPieces, replayState } = this
    const goal = this.goal === 'best' ? undefined : this.goal
    const timeLimit = 1000 * this.timeLimitSeconds
    return (
      toolData &&
      place && {
        start,
        place,
        race,
        against: enemyType,
        goal,
        set: buildingSet,
        doorWidth,
        maxPieces,
        timeLimit,
        from: replayState,
      }
    )
  }
}
