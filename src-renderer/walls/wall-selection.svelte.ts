import type {
  Building,
  Moment,
  Race,
  Tile,
  WallEvaluation,
  WallPlan,
  WallToolData,
} from '../../src-preload/contract/index.ts'
import { areEnemies, findUnitType } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { WallDraft } from './wall-draft.svelte.ts'

export type WallMode = 'real' | 'build' | 'find'

/** A check result with the plan that it was computed for, which can briefly lag behind the current plan. */
export interface CheckedPlan extends WallEvaluation {
  readonly plan: WallPlan & { readonly beside?: readonly Building[] }
  /** The enemy type for which the leaks and their plugs were computed. */
  readonly against: number
}

const isWallMoment = ({ kind }: Moment): boolean => kind === 'wall-closed' || kind === 'wall-leak'

/** Which wall the map shows: the mode, start, race, enemy unit type and draft. The Wall tab's three modes share it. */
export abstract class WallSelection {
  mode = $state<WallMode>('real')
  /**
   * An index into the map's starts. Like `race` and `enemyType`, it is derived from the selected player until the user
   * sets it.
   */
  startIndex: number
  race: Race
  enemyType: number

  readonly #game: GameSession
  readonly #moments: Moments
  readonly #drafts: readonly WallDraft[]
  readonly #toolDataRequest: LatestRequest<WallToolData>
  #hasBeenShown = $state(false)
  /** The Wall tab's mode and frame when the user switched from it to draw notes. */
  #retainedWall = $state.raw<{ readonly mode: WallMode; readonly frame: number } | null>(null)

  /** The wall of the displayed lesson step. Its plan replaces the user's draft. */
  readonly #lessonStepWall = $derived.by(() => (this.#game.isAnnotating && this.#game.lessonStep?.wall) || null)
  readonly #lessonStepDraft = $derived.by(() => {
    const buildings = this.#lessonStepWall?.plan?.buildings.map(({ unit, tile }) => ({
      type: this.#getTypeId(unit),
      tile,
    }))
    return buildings && Object.assign(new WallDraft(), { buildings })
  })
  protected readonly wallMoment = $derived.by(() => {
    const [{ panel, isAnnotating }, moments] = [this.#game, this.#moments]
    return (panel === 'moments' || isAnnotating) && moments.selected && isWallMoment(moments.selected)
      ? moments.selected
      : null
  })
  /** The mode that is drawn on the map; null if none is. */
  readonly visibleMode: WallMode | null = $derived.by(() => {
    const { isPlaceholder, starts } = this.#game.overview.terrain.map
    if (isPlaceholder || starts.length === 0) return null
    if (this.#game.panel === 'wall') return this.mode
    if (this.#lessonStepWall) return this.#lessonStepWall.plan ? 'build' : 'real'
    const { isAnnotating, lessonStep } = this.#game
    const retainedWall = isAnnotating && !lessonStep ? this.#retainedWall : null
    return retainedWall?.mode ?? (this.wallMoment && 'real')
  })
  /** The slot of the player whose wall is displayed. */
  readonly player: number | null = $derived.by(() => this.wallMoment?.player ?? this.#game.player)
  readonly #removedNeutralsJson = $derived.by(() => {
    const { overview, clock } = this.#game
    return JSON.stringify(overview.neutralRemovalFrames.flatMap((frame, index) => (frame <= clock.frame ? index : [])))
  })
  readonly #mapFrame = $derived.by(() =>
    this.toolData?.mapChangeFrames.findLast((frame) => frame <= this.#game.clock.frame),
  )
  readonly draftPlan: WallPlan = $derived.by(() => ({
    start: this.startTile,
    gone: JSON.parse(this.#removedNeutralsJson) as number[],
    mapFrame: this.#mapFrame,
    buildings: this.draft.buildings,
  }))

  constructor(game: GameSession, moments: Moments) {
    const { analysisKey } = game
    this.#game = game
    this.#moments = moments
    this.#drafts = game.overview.terrain.map.starts.map(() => new WallDraft())
    if (game.players.length === 0) this.mode = 'find'
    this.startIndex = $derived(
      Math.max(0, this.findStartIndex(this.#lessonStepWall?.plan?.start ?? this.toolData?.starts[this.player ?? -1])),
    )
    this.race = $derived(game.findPlayer(this.player)?.race ?? 'Terran')
    this.enemyType = $derived(
      this.#lessonStepWall ? this.#getTypeId(this.#lessonStepWall.against) : this.#getDefaultEnemyType(),
    )

    $effect(() => void (this.visibleMode && (this.#hasBeenShown = true)))
    this.#toolDataRequest = createLatestRequest(
      () => (this.#hasBeenShown ? { analysisKey } : null),
      service.getWallToolData,
    )
    $effect(() => {
      const { frame } = game.clock
      if (game.panel === 'wall') this.#retainedWall = this.hasWall() ? { mode: this.mode, frame } : null
      else if (!game.isAnnotating || game.lessonStep || frame !== this.#retainedWall?.frame) this.#retainedWall = null
    })
  }

  /** Whether the current mode has a wall to show. */
  protected abstract hasWall(): boolean

  get toolData(): WallToolData | null {
    return this.#toolDataRequest.value
  }

  get startTile(): Tile {
    return this.#game.overview.terrain.map.starts[this.startIndex].tile
  }

  /** The draft of the current start; each start has its own. */
  get draft(): WallDraft {
    return this.#lessonStepDraft ?? this.#drafts[this.startIndex]
  }

  /** Whether the displayed lesson step's wall has a gap by design. */
  get hasPlannedDoor(): boolean {
    return this.#lessonStepWall?.plan?.hasDoor ?? false
  }

  /** Hides the wall that stayed on the map when the user switched to drawing notes. */
  hideRetainedWall(): void {
    this.#retainedWall = null
    this.#moments.clearSelection()
  }

  findStartIndex(tile: Tile | undefined): number {
    return this.#game.overview.terrain.map.starts.findIndex((start) => `${start.tile}` === `${tile}`)
  }

  /** Returns the players' name for a start, such as "11 o'clock". */
  getStartName(start: Tile): string {
    return this.#game.overview.startNames[this.findStartIndex(start)]
  }

  openMode(mode: WallMode): void {
    this.#game.player = this.player
    this.#game.panel = 'wall'
    this.mode = mode
  }

  /** Loads a plan's buildings into the draft of its start and opens the build mode. */
  editPlan({ start, buildings }: WallPlan): void {
    const { enemyType } = this
    this.openMode('build')
    this.startIndex = this.findStartIndex(start)
    this.enemyType = enemyType
    this.race = this.#game.rules.units[buildings[0].type].race ?? this.race
    this.draft.loadBuildings(buildings.map(({ type, tile }) => ({ type, tile })))
  }

  #getTypeId(unitName: string): number {
    return findUnitType(this.#game.rules, unitName).id
  }

  /** Returns the smallest of the enemy races' first combat units; Zerg's if there are no enemies. */
  #getDefaultEnemyType(): number {
    const { players } = this.#game
    const selectedPlayer = this.#game.findPlayer(this.player)
    const enemyRaces = players
      .filter((otherPlayer) => selectedPlayer && areEnemies(selectedPlayer, otherPlayer))
      .map(({ race }) => race)
    const rusherTypes = (enemyRaces.length > 0 ? enemyRaces : ['Zerg' as const]).map(
      (race) => this.toolData?.races[race].rusher,
    )
    return this.toolData?.groundUnitTypes.find((type) => rusherTypes.includes(type)) ?? 0
  }
}
