import { TILE_SIZE, type Pixel, type Tile } from '../../src-main/analysis/grid/coordinates.ts'
import type { CommandSpec } from '../replay-writer/write-commands.ts'
import { getUnitType, type ScriptedPlayer, type ScriptedUnit } from './scripted-player.ts'

const ORDER = { attackMove: 14, unloadAt: 112 }
const MAX_SELECTION_SIZE = 12

const getTileCenter = ([x, y]: Tile): Pixel => [(x + 0.5) * TILE_SIZE, (y + 0.5) * TILE_SIZE]

/**
 * A group of units that receive the same commands. Throws if the script requires units or research that the player
 * lacks.
 */
export class Squad {
  readonly #player: ScriptedPlayer
  readonly #hotkey: number | undefined
  #units: ScriptedUnit[] = []

  constructor(player: ScriptedPlayer, hotkey?: number) {
    this.#player = player
    this.#hotkey = hotkey
  }

  /** Adds completed units that belong to no squad. `counts` maps a type name to the number of units. */
  addUnits(counts: Record<string, number>): this {
    for (const [name, count] of Object.entries(counts)) {
      const idleUnits = this.#player.getIdleUnits(getUnitType(name).id).slice(0, count)
      if (idleUnits.length < count)
        throw new Error(
          `Expected ${count} idle units of type ${name} at frame ${this.#player.world.frame}, found ${idleUnits.length}`,
        )
      for (const unit of idleUnits) unit.idleFrame = Infinity
      this.#units = [...this.#units, ...idleUnits]
    }
    if (this.#units.length > MAX_SELECTION_SIZE) throw new Error('Squad size exceeds MAX_SELECTION_SIZE')
    if (this.#hotkey !== undefined) this.#player.assignControlGroup(this.#hotkey, this.#units)
    return this
  }

  /** Removes all units, making them available to other squads. */
  releaseUnits(): this {
    for (const unit of this.#units) unit.idleFrame = 0
    this.#units = []
    return this
  }

  issueCommand(command: CommandSpec): this {
    this.#player.selectUnits(this.#units)
    this.#player.issueCommand(command)
    return this
  }

  /** Queues a move command to each of `tiles`, in order. */
  moveThrough(...tiles: Tile[]): this {
    tiles.forEach((tile, index) =>
      this.issueCommand({ kind: 'rightClick', position: getTileCenter(tile), queued: index > 0 }),
    )
    return this.#setDestination(tiles[tiles.length - 1])
  }

  attackMove(tile: Tile): this {
    return this.issueCommand({
      kind: 'targetedOrder',
      order: ORDER.attackMove,
      position: getTileCenter(tile),
    }).#setDestination(tile)
  }

  /** Moves unit i to `tiles[i]`. */
  spreadUnits(...tiles: Tile[]): this {
    this.#units.forEach((unit, index) => {
      this.#player.selectUnits([unit])
      this.#player.issueCommand({ kind: 'rightClick', position: (unit.position = getTileCenter(tiles[index])) })
    })
    return this
  }

  boardTransport(transport: Squad): this {
    const [{ position, tag }] = transport.#units
    return this.issueCommand({ kind: 'rightClick', position, target: tag })
  }

  unloadAt(tile: Tile): this {
    return this.issueCommand({
      kind: 'targetedOrder',
      order: ORDER.unloadAt,
      position: getTileCenter(tile),
    }).#setDestination(tile)
  }

  enterSiegeMode(): this {
    if (this.#player.world.frame < (this.#player.researchCompletionFrames.get('Tank_Siege_Mode') ?? Infinity))
      throw new Error('Tank_Siege_Mode is not researched at the current frame')
    return this.issueCommand({ kind: 'siege' })
  }

  /** Removes `count` units as killed and reselects the survivors, which is the only evidence of a death in a replay. */
  removeUnits(count: number): this {
    for (const unit of this.#units.slice(0, count)) this.#player.removeUnit(unit)
    this.#units = this.#units.slice(count)
    return this.addUnits({})
  }

  #setDestination(tile: Tile): this {
    for (const unit of this.#units) unit.position = getTileCenter(tile)
    return this
  }
}
