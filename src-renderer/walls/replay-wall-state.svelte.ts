import type { LeakFix, Frame, PlayerWall, WallHistory, WallPlan } from '../../src-preload/contract/index.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import type { WallSelection } from './wall-selection.svelte.ts'

/** The wall that the selected player built in the replay, and its history. */
export class ReplayWallState {
  readonly #game: GameSession
  readonly #walls: WallSelection
  readonly #historyRequest: LatestRequest<WallHistory>
  readonly #currentWallRequest: LatestRequest<{ wall: PlayerWall | null }>
  readonly #fallbackWallRequest: LatestRequest<PlayerWall | null>
  readonly #otherPlayersRequest: LatestRequest<number[]>

  /** The last history event at or before the current frame. */
  readonly latestEvent = $derived.by(() =>
    this.history?.events.findLast(({ frame }) => frame <= this.#game.clock.frame),
  )

  /**
   * The frame whose wall is shown when none exists at the current frame: the frame before it opened, or else that of
   * the first enemy's arrival or of the first event.
   */
  readonly fallbackFrame: Frame | null = $derived.by(() => {
    const events = this.history?.events ?? []
    if (this.#currentWallRequest.value?.wall !== null) return null
    const latestEvent = this.latestEvent
    if (latestEvent?.kind === 'lifted' || latestEvent?.kind === 'broken') return latestEvent.frame - 1
    return (events.find(({ kind }) => kind === 'leak' || kind === 'held') ?? events.at(0))?.frame ?? null
  })

  // A JSON round trip keeps the object identity of `wall` stable while its value is unchanged.
  readonly #wallJson = $derived.by(() =>
    JSON.stringify(this.#currentWallRequest.value?.wall ?? this.#fallbackWallRequest.value),
  )
  readonly wall = $derived(JSON.parse(this.#wallJson) as PlayerWall | null)

  constructor(game: GameSession, walls: WallSelection) {
    this.#walls = walls
    const { analysisKey } = game
    this.#game = game
    const playerQuery = $derived.by(() => {
      const { visibleMode, player } = walls
      return visibleMode === 'real' && player !== null ? { analysisKey, player } : null
    })
    this.#historyRequest = createLatestRequest(() => playerQuery, service.getWallHistory)
    this.#currentWallRequest = createLatestRequest(
      () => playerQuery && { ...playerQuery, frame: game.clock.frame },
      async (frameQuery) => ({ wall: await service.getPlayerWall(frameQuery) }),
    )
    this.#fallbackWallRequest = createLatestRequest(
      () => (playerQuery && this.fallbackFrame !== null ? { ...playerQuery, frame: this.fallbackFrame } : null),
      service.getPlayerWall,
    )
    this.#otherPlayersRequest = createLatestRequest(
      () => (this.history?.events.length === 0 ? playerQuery : null),
      async ({ player }) => {
        const slots: number[] = []
        for (const { slot } of game.players)
          if (slot !== player && (await service.getWallHistory({ analysisKey, player: slot })).events.length > 0)
            slots.push(slot)
        return slots
      },
    )
  }

  /** The slots of the other players who built a wall; empty unless the selected player built none. */
  get otherSlotsWithWalls(): readonly number[] {
    return this.#otherPlayersRequest.value ?? []
  }

  get history(): WallHistory | null {
    return this.#historyRequest.isPending ? null : this.#historyRequest.value
  }

  /** The wall's buildings plus those that provide power or creep. */
  get editablePlan(): WallPlan | null {
    const { wall } = this
    return wall && { start: wall.start, buildings: [...wall.buildings, ...wall.supports] }
  }

  /** Loads `editablePlan` into the draft and applies `fix`, if given. */
  editCopy(fix?: LeakFix): void {
    const [{ editablePlan }, walls] = [this, this.#walls]
    if (!editablePlan) return
    walls.editPlan(editablePlan)
    if (fix) walls.draft.applyFix(fix)
  }

  /** True until it is known whether there is a wall to show. */
  get isLoading(): boolean {
    return (
      !this.wall &&
      (this.#historyRequest.isPending ||
        this.#fallbackWallRequest.isPending ||
        (this.#currentWallRequest.isPending && !this.#currentWallRequest.value))
    )
  }
}
