import { hash } from 'node:crypto'
import { createSeededRandom } from '../support/random.ts'

const RACES = ['Terran', 'Protoss', 'Zerg']
export const PLAYER_NAMES = ['Flash', 'Flashy', '이영호', 'ÉCLAIR', "100%_o'k", 'Jae dong', 'Bisu']
const OPENERS = ['Hatch Pool Hatch', 'Pool Hatch Hatch', 'Rax E-bay CC', 'Forge Nexus', '']
export const MAP_NAMES = ['Fighting Spirit', '투혼', 'Polypoid', 'Python']

/** Returns a `NewReplay` record for a synthetic game, deterministic in `seed`. */
export function createSyntheticReplay(
  seed,
  { moments: timestampCount = 50, names = PLAYER_NAMES, maps = MAP_NAMES, bytes = Buffer.from(`game ${seed}`) } = {},
) {
  const random = createSeededRandom(seed)
  const pickRandom = (items) => items[Math.floor(random() * items.length)]
  const createPlayer = (slot, observer = false) => ({
    slot,
    name: pickRandom(names),
    race: pickRandom(RACES),
    team: slot % 2,
    observer,
    computer: false,
    color: '#ff0000',
    apm: 200,
    opener: { source: 'estimated', buildings: OPENERS[(seed + slot) % OPENERS.length] },
    start: [100, 100],
  })
  const players = pickRandom([[0, 1], [0, 1], [0, 1], [0, 1, 2, 3], []]).map((slot) => createPlayer(slot))
  if (players.length > 0 && random() < 0.2) players.push(createPlayer(7, true))
  const seconds = players.length > 0 ? Math.floor(random() * 3000) : 0
  const info = {
    kind: players.length > 0 ? 'replay' : 'map',
    game: 'broodwar',
    playedAt: Date.UTC(2015, 0, 1) + Math.floor(random() * timestampCount) * (3e11 / timestampCount),
    frames: seconds * 24,
    map: { hash: 'map', name: pickRandom(maps), tileset: 'Jungle', width: 128, height: 128 },
    players,
    winner: { source: 'estimated', team: [null, 0, 1][seed % 3], reason: 'Made up.' },
    warnings: [],
  }
  return { id: hash('sha256', `${seed}`), fileName: `ladder ${seed}.rep`, bytes, info, seconds }
}

/** Adds `count` synthetic replays to `library` in one transaction, and returns them. */
export function populateLibrary(library, count, options) {
  const replays = Array.from({ length: count }, (_, index) => createSyntheticReplay(index, options))
  library.runInTransaction(() => replays.forEach((replay) => library.replays.add(replay)))
  return replays
}
