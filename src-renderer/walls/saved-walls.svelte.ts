import type { Building, SavedWall, WallPlan } from '../../src-preload/contract/index.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { addServiceListener, service } from '../app/service.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText, formatName } from '../ui/format-text.ts'
import type { WallSelection } from './wall-selection.svelte.ts'

/** A saved wall with its unit type names resolved to ids. */
export interface ResolvedSavedWall extends WallPlan, Pick<SavedWall, 'id' | 'name'> {
  readonly against: number | undefined
}

/** The walls that the user has saved for this map. */
export class SavedWalls {
  readonly #game: GameSession
  readonly #walls: WallSelection
  readonly #storedWallsRequest: LatestRequest<SavedWall[]>
  readonly #illegalIdsRequest: LatestRequest<number[]>
  #revision = $state(0)

  readonly entries: readonly ResolvedSavedWall[] = $derived.by(() => {
    const findTypeId = (name: string): number | undefined =>
      this.#game.rules.units.find((type) => type.name === name)?.id
    return (this.#storedWallsRequest.value ?? []).map((wall) => ({
      ...wall,
      against: findTypeId(wall.against),
      buildings: wall.buildings.flatMap(({ type: name, tile }): Building[] => {
        const type = findTypeId(name)
        return type === undefined ? [] : [{ type, tile }]
      }),
    }))
  })

  constructor(game: GameSession, walls: WallSelection) {
    this.#walls = walls
    this.#game = game
    this.#storedWallsRequest = createLatestRequest(
      () => (game.panel === 'wall' ? { replay: game.overview.entry.id, revision: this.#revision } : null),
      service.listSavedWalls,
    )
    $effect(() => addServiceListener('refreshLibrary', () => this.#revision++))
    this.#illegalIdsRequest = createLatestRequest(
      () => (this.entries.length > 0 ? this.entries : null),
      async (entries) => {
        const areLegal = await Promise.all(entries.map((wall) => this.#isLegal(wall)))
        return entries.filter((_, index) => !areLegal[index]).map(({ id }) => id)
      },
    )
  }

  /** Returns the name of `wall`, with a mark if the game refuses one of its placements. */
  formatName({ id, name }: ResolvedSavedWall): string {
    return this.#illegalIdsRequest.value?.includes(id) ? formatText('wallReport.illegalName', { name }) : name
  }

  saveWall({ start, buildings }: WallPlan): void {
    const [{ rules, entry }, walls] = [this.#game, this.#walls]
    const enemyType = rules.units[walls.enemyType]
    const wall = {
      name: formatText('wallPanel.defaultName', {
        race: formatName(String(rules.units[buildings[0].type].race)),
        start: walls.getStartName(start),
        unit: formatName(enemyType.label),
      }),
      start,
      against: enemyType.name,
      buildings: buildings.map(({ type, tile }) => ({ type: rules.units[type].name, tile })),
    }
    this.#reloadAfter(
      service
        .saveWall({ replay: entry.id, wall })
        .then(() => this.#isLegal({ start, buildings }))
        .then((isLegal) =>
          messages.showSuccess(formatText(isLegal ? 'wallPanel.savedEveryGameMap' : 'wallReport.savedIllegal')),
        ),
    )
  }

  openWall(wall: ResolvedSavedWall): void {
    const walls = this.#walls
    if (wall.buildings.length === 0 || walls.findStartIndex(wall.start) < 0)
      return messages.reportError(formatText('wallPanel.wrongMapVersion', { name: wall.name }))
    walls.editPlan(wall)
    walls.enemyType = wall.against ?? walls.enemyType
  }

  renameWall({ id }: ResolvedSavedWall, name: string): void {
    if (name.trim()) this.#reloadAfter(service.renameWall({ id, name }))
  }

  async deleteWall({ id, name }: ResolvedSavedWall): Promise<void> {
    const confirmation = {
      title: formatText('wallPanel.deleteThisWall'),
      text: formatText('wallPanel.deleteWarning', { name }),
      action: formatText('label.delete'),
    }
    if (await messages.requestConfirmation(confirmation)) this.#reloadAfter(service.removeWall({ id }))
  }

  /** A plan that cannot be evaluated, such as one with a building outside the map, is illegal too. */
  #isLegal({ start, buildings }: WallPlan): Promise<boolean> {
    return service.evaluateWall({ analysisKey: this.#game.analysisKey, start, buildings }).then(
      ({ problems }) => !problems.some(Boolean),
      () => false,
    )
  }

  #reloadAfter(request: Promise<unknown>): void {
    request.then(() => this.#revision++, messages.reportError)
  }
}
