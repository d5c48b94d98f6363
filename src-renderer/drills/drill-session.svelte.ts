import { untrack } from 'svelte'
import type { DrillResult, Drill, DrillAnswer, DrillAttempt, Pixel, Route } from '../../src-preload/contract/index.ts'
import { findUnitType, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import type { Tool } from '../map/stage.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { BuildingPlacementTool } from '../walls/building-placement-tool.svelte.ts'
import { WallDraft } from '../walls/wall-draft.svelte.ts'

export const OUTCOME_NAMES = ['answer', 'actual', 'best'] as const
export type OutcomeName = (typeof OUTCOME_NAMES)[number]

/** One attempt at a drill: the answer while it is entered, and then its result. Construct it inside an effect root. */
export class DrillSession {
  readonly drill: Drill
  /** The student's name while a received answer is shown; null while the user answers. */
  readonly author: string | null
  via = $state.raw<readonly Pixel[]>([])
  readonly draft = new WallDraft()
  readonly placementTool: BuildingPlacementTool
  result = $state.raw<(DrillResult & { readonly dueAt?: number | null }) | null>(null)
  isScoring = $state(false)
  /** Walls overlap, so the map shows only this one. Routes are all shown, with this one on top. */
  shownOutcome = $state<OutcomeName>('answer')
  readonly wallPlanRequest: LatestRequest<Awaited<ReturnType<typeof service.getDrillWallPlan>>>
  readonly routeRequest: LatestRequest<Route>

  readonly #game: GameSession

  constructor(game: GameSession, drill: Drill, receivedAttempt?: DrillAttempt) {
    const { analysisKey, rules } = game
    this.#game = game
    this.drill = drill
    this.author = receivedAttempt?.author ?? null
    this.wallPlanRequest = createLatestRequest(
      () => (drill.kind === 'wall' ? { analysisKey, drill } : null),
      service.getDrillWallPlan,
    )
    this.routeRequest = createLatestRequest(() => {
      if (drill.kind !== 'route') return null
      const { actual, frame, player } = drill
      const endpoints = { from: actual[0], to: actual[actual.length - 1], via: this.via }
      const viewpoint = { frame, player, view: 'known' } as const
      const unit = findUnitType(rules, drill.unit).id
      return { analysisKey, ...endpoints, unit, viewpoint, planner: 'shortest', frozen: true } as const
    }, service.planRoute)
    this.placementTool = new BuildingPlacementTool(
      game,
      () => this.draft,
      () => {
        const plan = this.isAnswering ? this.wallPlanRequest.value : null
        return plan && { ...plan, buildings: [...plan.buildings, ...this.draft.buildings] }
      },
    )
    // Selects the next building type at the start, and whenever the active one is used up.
    $effect(() => {
      const { remainingCounts, placementTool } = this
      const activeType = untrack(() => placementTool.activeType)
      if (activeType === null || !remainingCounts.get(activeType))
        placementTool.activeType = [...remainingCounts].find(([, count]) => count > 0)?.[0] ?? null
    })
    if (receivedAttempt) void this.#score(service.scoreDrill({ analysisKey, drill, answer: receivedAttempt.answer }))
  }

  get isAnswering(): boolean {
    return !this.result && !this.isScoring && this.author === null
  }

  /** False for a wall without buildings, which would only record a miss. */
  get canSubmit(): boolean {
    return this.isAnswering && (this.drill.kind !== 'wall' || this.draft.buildings.length > 0)
  }

  /** For a wall drill, how many more of each building type can be placed. */
  get remainingCounts(): ReadonlyMap<number, number> {
    const types =
      this.drill.kind === 'wall' ? this.drill.available.map((name) => findUnitType(this.#game.rules, name).id) : []
    const countPlaced = (type: number): number => this.draft.buildings.filter((other) => other.type === type).length
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- never mutated
    return new Map([...Map.groupBy(types, Number)].map(([type, { length }]) => [type, length - countPlaced(type)]))
  }

  get tool(): Tool | null {
    if (!this.isAnswering || this.drill.kind === 'fight' || this.drill.kind === 'priority') return null
    if (this.drill.kind === 'wall') return this.placementTool.tool
    return {
      hint: formatText('drill.routeHint'),
      cursor: 'crosshair',
      onClick: ({ position }) => {
        if (this.via.length < NOTE_LIMITS.drillWaypoints) this.via = [...this.via, position]
        return true
      },
      onRightClick: () => (this.undo(), true),
    }
  }

  undo(): void {
    if (!this.isAnswering) return
    this.via = this.via.slice(0, -1)
    this.draft.undo()
  }

  /** Submits `answer`, or without one the drawn route or the placed wall. Ignores an answer of another kind. */
  async submitAnswer(answer = this.#getMapAnswer()): Promise<void> {
    const [{ drill }, { analysisKey }] = [this, this.#game]
    if (answer.kind === drill.kind && this.canSubmit)
      await this.#score(service.answerDrill({ analysisKey, drill, answer }))
  }

  #getMapAnswer(): DrillAnswer {
    if (this.drill.kind !== 'wall') return { kind: 'route', via: this.via }
    const { units } = this.#game.rules
    return { kind: 'wall', buildings: this.draft.buildings.map(({ type, tile }) => ({ unit: units[type].name, tile })) }
  }

  async #score(request: Promise<DrillResult>): Promise<void> {
    this.isScoring = true
    this.result = (await request.catch(messages.reportError)) ?? null
    this.isScoring = false
  }
}
