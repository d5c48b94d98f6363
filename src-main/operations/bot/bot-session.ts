import type * as Api from '../../../types/index.d.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import type { Pixel } from '../../analysis/grid/coordinates.ts'
import { createInputError, resolveParameter } from '../../analysis/input-error.ts'
import { LiveAnalysis } from '../../analysis/live/live-analysis.ts'
import { MAX_STATE_UNITS, type BotRequest, type BotMethod } from '../../analysis/model/requests/bot.ts'
import { RouteStabilizer } from '../../analysis/routes/tactics/route-stabilizer.ts'
import { resolvePosition } from '../requests/resolve-input.ts'
import type { ViewpointInput } from '../requests/resolve-request.ts'
import { resolveStateUpdate } from './resolve-state.ts'

/** The validated request of `Method`, with its time parsed. */
export type ParsedRequest<Method extends BotMethod> = Omit<BotRequest<Method>, 'at'> & ViewpointInput

/** The analysis that answers a request, and the request with the live state's viewpoint if that applies. */
export interface RequestScope<Input> {
  readonly analysis: GameAnalysis
  /** Equals `analysis` if that is the live one. */
  readonly live: LiveAnalysis | null
  readonly input: Input
}

/** One opened file and the live state that a bot keeps on its map. */
export class BotSession {
  readonly game: GameAnalysis
  live: LiveAnalysis | null = null
  stabilizer = new RouteStabilizer()

  constructor(game: GameAnalysis) {
    this.game = game
  }

  /** An earlier frame, another player or other allies start a new game, with no memory. */
  setState(request: BotRequest<'setState'>): Api.StateSummary {
    const { frame, player, allies } = request
    const { update, ignored } = resolveStateUpdate(this.game, request, player)
    const state = this.live?.state

    if (
      !this.live ||
      state?.player !== player ||
      frame < state.frame ||
      new Set([player, ...allies]).symmetricDifference(state.friendlySlots).size > 0
    ) {
      this.live = new LiveAnalysis(this.game, player, allies)
      this.stabilizer = new RouteStabilizer()
    }
    this.live.applyUpdate(update)
    return { ...this.#countUnits(), ignored }
  }

  updateState(request: BotRequest<'updateState'>): Api.StateSummary {
    const live = this.requireLiveAnalysis()
    const { frame, player, units } = live.state
    if (request.frame < frame) throw createInputError('bot.earlierFrame', { frame: request.frame, currentFrame: frame })
    const { update, ignored } = resolveStateUpdate(this.game, request, player)
    const removedTags = new Set([...update.hidden, ...update.destroyed, ...update.units.map(({ tag }) => tag)])
    let visibleCount = update.units.length
    for (const { tag, lastSeenFrame } of units.values())
      if (lastSeenFrame === null && !removedTags.has(tag)) visibleCount++
    resolveParameter('units', () => {
      if (visibleCount > MAX_STATE_UNITS) throw createInputError('bot.tooManyUnits', { limit: MAX_STATE_UNITS })
    })
    live.applyUpdate(update)
    return { ...this.#countUnits(), ignored }
  }

  getEnemies(): { enemies: Api.Enemy[] } {
    const { state, rules, coordinateSystem } = this.requireLiveAnalysis()
    const enemies = [...state.units.values()]
      .filter(({ owner }) => !state.friendlySlots.has(owner))
      .map(({ tag, owner, type, x, y, lastSeenFrame }) => ({
        tag,
        owner,
        type: rules.units[type].name,
        position: coordinateSystem.toPoint([x, y]),
        visible: lastSeenFrame === null,
        lastSeenFrame: lastSeenFrame ?? state.frame,
      }))
    return { enemies }
  }

  /**
   * A request with `at` is about the opened replay, as is every request before the first state. `ignoresState` is set
   * by a row's `enemies`, which replace all others.
   */
  selectScope<Input extends ViewpointInput & { ignoresState?: boolean }>(input: Input): RequestScope<Input> {
    const { live } = this
    if (input.at && input.player === undefined) throw createInputError('bot.missingParameter', { name: 'player' })
    if (input.at || input.ignoresState || !live) return { analysis: this.game, live: null, input }
    const { frame, player } = live.state
    if (input.player !== undefined && input.player !== `${player}`)
      throw createInputError('bot.otherPlayer', { player })
    // The live state has no history to average influence over.
    const viewpoint = { at: { text: `${frame}`, frame }, player: `${player}`, view: 'known', momentum: 0 } as const
    return { analysis: live, live, input: { ...input, ...viewpoint } }
  }

  requireLiveAnalysis(): LiveAnalysis {
    if (!this.live) throw createInputError('bot.noState')
    return this.live
  }

  resolvePoint(parameter: string, point: readonly [number, number]): Pixel {
    return resolveParameter(parameter, () => resolvePosition(this.game, point))
  }

  /** Converts a length in the user's units to pixels. */
  resolveLength(length: number | undefined, defaultPixels: number): number {
    return length === undefined ? defaultPixels : this.game.coordinateSystem.toPixelLength(length)
  }

  #countUnits(): Omit<Api.StateSummary, 'ignored'> {
    const { frame, units } = this.requireLiveAnalysis().state
    let visibleCount = 0
    for (const unit of units.values()) if (unit.lastSeenFrame === null) visibleCount++
    return { frame, visibleCount, rememberedCount: units.size - visibleCount }
  }
}
