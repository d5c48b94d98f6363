import { untrack } from 'svelte'
import { createBuildabilityTint } from '../../src-main/presentation/color-scales/terrain-tints.ts'
import type { LabeledTint } from '../../src-main/presentation/color-scales/tint.ts'
import type { Building, LeakFix, Pixel, WallPlan } from '../../src-preload/contract/index.ts'
import { getBuildingCenter, getCellCenter } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { WallSelection, type CheckedPlan } from './wall-selection.svelte.ts'
import { WallSearchState } from './wall-search-state.svelte.ts'
import { BuildingPlacementTool } from './building-placement-tool.svelte.ts'
import { ReplayWallState } from './replay-wall-state.svelte.ts'
import { SavedWalls } from './saved-walls.svelte.ts'

/** The margin of terrain that the camera shows around a wall. */
const CAMERA_MARGIN_PIXELS = 230

/** Combines the wall selection with the state of each mode, and checks the displayed wall. */
export class WallTabState extends WallSelection {
  readonly replayWall: ReplayWallState
  readonly placementTool: BuildingPlacementTool
  readonly search: WallSearchState
  readonly savedWalls: SavedWalls
  readonly #game: GameSession

  readonly #checkRequest: LatestRequest<CheckedPlan>
  readonly #fixes: LatestRequest<{ checkedPlan: CheckedPlan; fixes: (LeakFix | null)[] }>

  readonly #tint = $derived.by(
    () => this.toolData && createBuildabilityTint(this.#game.info.map, this.toolData.buildableMask),
  )

  constructor(game: GameSession, moments: Moments) {
    super(game, moments)
    const { analysisKey, stage } = game
    this.#game = game

    this.replayWall = new ReplayWallState(game, this)
    this.placementTool = new BuildingPlacementTool(
      game,
      () => this.draft,
      () => (game.panel === 'wall' && this.visibleMode === 'build' ? this.draftPlan : null),
    )
    this.search = new WallSearchState(game, this, this.replayWall)
    this.savedWalls = new SavedWalls(game, this)
    this.#checkRequest = createLatestRequest(
      () => {
        const plan =
          this.visibleMode === 'build' ? this.draftPlan : this.visibleMode === 'real' ? this.replayWall.wall : null
        return plan && { plan, against: this.enemyType }
      },
      async ({ plan, against }) => ({
        ...(await service.evaluateWall({ analysisKey, ...plan, against })),
        plan,
        against,
      }),
    )
    this.#fixes = createLatestRequest(
      () => (this.checkedPlan?.leaks.length ? this.checkedPlan : null),
      async (checkedPlan) => ({
        checkedPlan,
        fixes: await service.findLeakFixes({ analysisKey, ...checkedPlan.plan, against: checkedPlan.against }),
      }),
    )

    const cameraTargetKey = $derived(stage.camera && !game.isAnnotating && this.#getCameraTarget()?.key)
    $effect(
      () =>
        void (
          cameraTargetKey &&
          untrack(() => stage.flyToPoints(this.#getCameraTarget()?.points ?? [], CAMERA_MARGIN_PIXELS))
        ),
    )

    stage.addToolProvider(() => {
      if (game.panel !== 'wall') return null
      return this.visibleMode === 'build'
        ? this.placementTool.tool
        : this.visibleMode === 'find'
          ? this.search.tool
          : null
    })
    addShortcuts(formatText('label.wall'), [
      { keys: 'Shift+B', label: formatText('wallPanel.buildAWall'), run: () => this.openMode('build') },
      { keys: 'Shift+L', label: formatText('wallPanel.lookBestWall'), run: () => this.openMode('find') },
    ])
  }

  get checkedPlan(): CheckedPlan | null {
    const checkedPlan = this.#checkRequest.value
    return checkedPlan && 'beside' in checkedPlan.plan === (this.visibleMode === 'real') ? checkedPlan : null
  }

  /** One entry per leak; null while the fixes are being computed. */
  get fixes(): readonly (LeakFix | null)[] | null {
    const { value, isPending } = this.#fixes
    return !isPending && value?.checkedPlan === this.checkedPlan ? value.fixes : null
  }

  get tint(): LabeledTint | null {
    return this.visibleMode && this.#tint
  }

  /**
   * Whether the displayed wall is unrelated to the units at the current frame: a draft, a search on the empty map, or a
   * wall from another frame.
   */
  get shouldHideUnits(): boolean {
    if (this.visibleMode === 'real') return this.replayWall.fallbackFrame !== null
    return this.visibleMode === 'build' || (this.visibleMode === 'find' && !this.search.replayState)
  }

  protected override hasWall(): boolean {
    if (this.mode === 'build') return this.draft.buildings.length > 0
    return Boolean(this.mode === 'real' ? this.replayWall.wall : this.search.selectedWall)
  }

  override editPlan(plan: WallPlan): void {
    super.editPlan(plan)
    this.placementTool.activeType = null
  }

  /** Returns the points that the camera should frame. The camera moves whenever `key` changes. */
  #getCameraTarget(): { key: string; points: Pixel[] } | null {
    const { rules, overview } = this.#game
    const { visibleMode, replayWall, draft, search, startIndex } = this
    const getCenters = (buildings: readonly Building[]): Pixel[] =>
      buildings.map(({ type, tile }) => getBuildingCenter(rules.units[type], tile))
    if (!visibleMode || !this.toolData) return null
    if (visibleMode === 'real') {
      const { wall } = replayWall
      return (
        wall && { key: `${wall.start} ${wall.place} ${this.wallMoment?.frame}`, points: getCenters(wall.buildings) }
      )
    }
    if (visibleMode === 'find') {
      const points = search.selectedWall ? getCenters(search.selectedWall.buildings) : search.searchBoxCorners
      // The key is constant during a search, so the camera stays at the first wall while better ones arrive.
      return points && { key: search.progress ? `searching ${startIndex} ${search.place}` : `${points}`, points }
    }
    const { map, starts, chokes } = overview.terrain
    const choke = chokes[starts[startIndex]?.mainChoke ?? -1]
    const entrance = choke ? getCellCenter(choke.center) : map.starts[startIndex].position
    return {
      key: `draft ${startIndex} ${draft.loadCount}`,
      points: draft.buildings.length > 0 ? getCenters(draft.buildings) : [entrance],
    }
  }
}
