import type { Frame } from '../grid/coordinates.ts'
import { doubleCapacity } from '../grid/double-capacity.ts'
import { NEVER, NO_UNIT, type UnitTracks } from './unit-tracks.ts'

const INITIAL_CAPACITY = 1024

export interface TrackKey {
  readonly frame: Frame
  readonly x: number
  readonly y: number
  /** Defaults to 0, for an exact position. */
  readonly radius?: number
  readonly type: number
  readonly flags: number
  /** `health`, `shields` and `confidence` range from 0 to 1, and default to 1. */
  readonly health?: number
  readonly confidence?: number
  readonly shields?: number
}

export interface Track {
  readonly tag?: number
  readonly owner: number
  readonly death?: Frame
  /** The killer's index among the tracks that are packed together. */
  readonly killer?: number
  /** At least one, sorted by frame. */
  readonly keys: readonly TrackKey[]
}

type TrackMetadata = Pick<UnitTracks, 'source' | 'frames'> &
  Partial<
    Pick<
      UnitTracks,
      'hasRecordedLifecycles' | 'nonDeathEndUnits' | 'weaponZones' | 'lineFrames' | 'upgrades' | 'neutralRemovalFrames'
    >
  >

/** Accumulates keyframes in growable typed arrays, one per field. */
class KeyColumns {
  count = 0
  #frame = new Int32Array(INITIAL_CAPACITY)
  #x = new Uint16Array(INITIAL_CAPACITY)
  #y = new Uint16Array(INITIAL_CAPACITY)
  #radius = new Uint16Array(INITIAL_CAPACITY)
  #type = new Uint16Array(INITIAL_CAPACITY)
  #flags = new Uint8Array(INITIAL_CAPACITY)
  #health = new Uint8Array(INITIAL_CAPACITY)
  #shields = new Uint8Array(INITIAL_CAPACITY)
  #confidence = new Uint8Array(INITIAL_CAPACITY)

  addKey({ frame, x, y, radius = 0, type, flags, health = 1, shields = 1, confidence = 1 }: TrackKey): void {
    if (this.count === this.#frame.length) this.#growColumns()
    const index = this.count++
    this.#frame[index] = frame
    this.#x[index] = Math.round(x)
    this.#y[index] = Math.round(y)
    this.#radius[index] = Math.round(radius)
    this.#type[index] = type
    this.#flags[index] = flags
    this.#health[index] = Math.round(255 * health)
    this.#shields[index] = Math.round(255 * shields)
    this.#confidence[index] = Math.round(255 * confidence)
  }

  toTrimmedColumns(): Pick<UnitTracks, Extract<keyof UnitTracks, `key${string}`>> {
    const { count } = this
    return {
      keyFrame: this.#frame.slice(0, count),
      keyX: this.#x.slice(0, count),
      keyY: this.#y.slice(0, count),
      keyRadius: this.#radius.slice(0, count),
      keyType: this.#type.slice(0, count),
      keyFlags: this.#flags.slice(0, count),
      keyHealth: this.#health.slice(0, count),
      keyShields: this.#shields.slice(0, count),
      keyConfidence: this.#confidence.slice(0, count),
    }
  }

  #growColumns(): void {
    this.#frame = doubleCapacity(this.#frame)
    this.#x = doubleCapacity(this.#x)
    this.#y = doubleCapacity(this.#y)
    this.#radius = doubleCapacity(this.#radius)
    this.#type = doubleCapacity(this.#type)
    this.#flags = doubleCapacity(this.#flags)
    this.#health = doubleCapacity(this.#health)
    this.#shields = doubleCapacity(this.#shields)
    this.#confidence = doubleCapacity(this.#confidence)
  }
}

/**
 * Packs `units` into flat arrays. No `Track` is retained, so they can be generated lazily. A unit's index is its
 * position in `units`.
 */
export function packTracks(units: Iterable<Track>, metadata: TrackMetadata): UnitTracks {
  const [tags, owners, deaths, killers, firstKeys]: number[][] = [[], [], [], [], [0]]
  const columns = new KeyColumns()
  for (const { tag = 0, owner, death = NEVER, killer = NO_UNIT, keys } of units) {
    for (let index = 0; index < keys.length; index++) columns.addKey(keys[index])
    tags.push(tag)
    owners.push(owner)
    deaths.push(death)
    killers.push(killer)
    firstKeys.push(columns.count)
  }
  return {
    upgrades: [],
    neutralRemovalFrames: [],
    ...metadata,
    count: tags.length,
    tag: new Uint32Array(tags),
    owner: new Uint8Array(owners),
    death: new Int32Array(deaths),
    killer: new Int32Array(killers),
    firstKey: new Uint32Array(firstKeys),
    ...columns.toTrimmedColumns(),
  }
}
