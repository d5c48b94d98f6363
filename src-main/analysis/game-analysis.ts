import { stripCopyTrailer } from './copy-trailer.ts'
import { computeCreepMask } from './events/creep.ts'
import type { ChatLine } from './model/chat.ts'
import type { MapData } from './model/map-data.ts'
import type { Match } from './model/match.ts'
import { PIXEL_COORDINATES, type CoordinateSystem } from './model/coordinate-system.ts'
import type { UnitCoverage } from './model/unit-coverage.ts'
import type { ReplayInfo } from './model/replay-info.ts'
import type { GameRules } from './model/rules.ts'
import { readGame, getGameAdapter, getGameRules, reconstructGame, getWallRules } from './games/registry.ts'
import type { GameFile } from './games/game-adapter.ts'
import type { ActionLog } from './review/mechanics/actions.ts'
import { computeMechanics, type PlayerMechanics } from './review/mechanics/mechanics.ts'
import { RoutePlanner } from './routes/route-planner.ts'
import { analyzeTerrain } from './terrain/analyze-terrain.ts'
import type { Terrain } from './terrain/terrain.ts'
import { InfluenceModel } from './threat/influence-model.ts'
import { ThreatModel } from './threat/threat-model.ts'
import type { GameReconstruction } from './tracking/game-reconstruction.ts'
import { readStateFile } from './tracking/read-state-file.ts'
import { VisionModel } from './vision/vision-model.ts'
import type { WallRules } from './walls/wall-rules.ts'

/** Returns the result of `stage` from a cache, or else from `compute`. */
export type CacheStage = <Result>(stage: string, compute: () => Result) => Result

interface AnalysisOptions extends Partial<Pick<GameAnalysis, 'terrain' | 'reconstruction'>> {
  readonly cacheStage?: CacheStage
}

/**
 * The analysis pipeline of one game. Each stage is computed lazily and memoized, so a query runs only the stages that
 * it needs.
 */
export class GameAnalysis {
  readonly info: ReplayInfo
  readonly rules: GameRules
  /** The coordinate system of command-line input and output. */
  coordinateSystem: CoordinateSystem = PIXEL_COORDINATES
  readonly cacheStage: CacheStage
  readonly #bytes: Uint8Array
  readonly #readFile: () => GameFile
  #parsedFile?: GameFile
  #terrain?: Terrain
  #reconstruction?: GameReconstruction
  #coverage?: UnitCoverage
  #actionLogs?: ActionLog[]
  #mechanics?: PlayerMechanics[]
  #match?: Match
  #vision?: VisionModel
  #threat?: ThreatModel
  #influence?: InfluenceModel
  #planner?: RoutePlanner

  /** `source` is the content of a file, or a file that is already parsed. */
  constructor(
    source: Uint8Array | GameFile,
    { terrain, reconstruction, cacheStage = (_, compute) => compute() }: AnalysisOptions = {},
    mapBytes?: Uint8Array,
  ) {
    this.#bytes = source instanceof Uint8Array ? source : new Uint8Array()
    this.#readFile = () => ('info' in source ? source : readGame(source, mapBytes))
    this.cacheStage = cacheStage
    this.info = cacheStage('info', () => this.#file.info)
    this.rules = getGameRules(this.info)
    this.#terrain = terrain
    this.#reconstruction = reconstruction
  }

  /**
   * Replaces the estimated unit tracks with the exact ones in a state file's `text`. Must be called before any other
   * query that uses units.
   */
  applyStateFile(text: string): void {
    const { players, frames } = this.info
    const game = { rules: this.rules, map: this.terrain.map, players, frames }
    const { tracks, economy, casts, visionShares } = this.reconstruction
    const { spawnedNeutrals, plateRemovalFrames } = tracks
    const exact = readStateFile(text, game, tracks)
    this.#reconstruction = {
      ...exact,
      tracks: { ...exact.tracks, spawnedNeutrals, plateRemovalFrames },
      economy,
      casts,
      visionShares,
    }
  }

  get #file(): GameFile {
    return (this.#parsedFile ??= this.#readFile())
  }

  get map(): MapData {
    return (this.#terrain ?? this.#file).map
  }

  get wallRules(): WallRules {
    return getWallRules(this.info)
  }

  get terrain(): Terrain {
    return (this.#terrain ??= this.cacheStage('terrain', () => analyzeTerrain(this.#file.map, this.rules)))
  }

  get reconstruction(): GameReconstruction {
    return (this.#reconstruction ??= this.cacheStage('reconstruction', () => reconstructGame(this.#file, this.terrain)))
  }

  /** Must be set before any query that uses units. */
  set reconstruction(reconstruction: GameReconstruction) {
    this.#reconstruction = reconstruction
  }

  /** Needs no reconstruction, so that a request can be validated and planned before that runs. */
  get coverage(): UnitCoverage {
    return (
      this.#reconstruction ??
      (this.#coverage ??= this.cacheStage('coverage', () => {
        const { info, replay } = this.#file
        return { untracked: (replay ? getGameAdapter(info).listUntrackedPlayers?.(replay, info.players) : null) ?? [] }
      }))
    )
  }

  /** Needs no reconstruction. Has no entry for a computer player or an observer. */
  get mechanics(): PlayerMechanics[] {
    return (this.#mechanics ??= this.cacheStage('mechanics', () => computeMechanics(this.actionLogs, this.rules)))
  }

  get actionLogs(): ActionLog[] {
    const { replay } = this.#file
    return (this.#actionLogs ??= replay ? getGameAdapter(this.info).listActions(replay, this.info.players) : [])
  }

  get chat(): ChatLine[] {
    const { replay } = this.#file
    return replay ? getGameAdapter(this.info).listChat(replay, stripCopyTrailer(this.#bytes)) : []
  }

  get match(): Match {
    const getReconstruction = (): GameReconstruction => this.reconstruction
    const getCoverage = (): UnitCoverage => this.coverage
    return (this.#match ??= {
      rules: this.rules,
      terrain: this.terrain,
      players: this.info.players,
      // Getters, so that a route query without threat never triggers unit reconstruction.
      get tracks() {
        return getReconstruction().tracks
      },
      get casts() {
        return getReconstruction().casts
      },
      get visionShares() {
        return getReconstruction().visionShares
      },
      get coverage() {
        return getCoverage()
      },
    })
  }

  get vision(): VisionModel {
    return (this.#vision ??= new VisionModel(this.match))
  }

  get threat(): ThreatModel {
    return (this.#threat ??= new ThreatModel(this.match, this.vision))
  }

  get influence(): InfluenceModel {
    return (this.#influence ??= new InfluenceModel(this.match, this.vision))
  }

  get planner(): RoutePlanner {
    return (this.#planner ??= new RoutePlanner(this.match, this.threat, this.influence, (buildings) =>
      computeCreepMask(this, buildings),
    ))
  }
}
