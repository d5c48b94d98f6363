import { createSeededRandom } from '../support/random.ts'

export const STRATEGIES = ['12 Hatch', '3 Hatch Muta', '1 Gate Core', 'Proxy: "x"']
export const KINDS = ['supplyBlock', 'fight', 'scouting']
export const UNITS = ['Marine', 'Siege Tank', 'Stim Packs']
const CHAT_TEXTS = ['GG', 'gg wp', 'ㅈㅈ', '100%', '<b>hi</b>']

export const createBenchmarks = (overrides = {}) => ({
  workersAt4Minutes: 20,
  workersAt7Minutes: 35,
  workersAt10Minutes: null,
  supplyBlockedSeconds: 30,
  meanBank: 400,
  secondBaseSeconds: 200,
  thirdBaseSeconds: null,
  firstUpgradeSeconds: null,
  firstScoutSeconds: 130,
  reactionSeconds: null,
  ...overrides,
})

export const createFinding = (kind, frame, overrides = {}) => ({
  kind,
  frame,
  endFrame: frame + 240,
  position: null,
  impact: 0.05,
  cost: 100,
  ...overrides,
})

export const createPlayerSummary = (slot, overrides = {}) => ({
  slot,
  strategies: [],
  findings: [],
  benchmarks: createBenchmarks(),
  firstStarts: [],
  buildings: [],
  ...overrides,
})

export const createSummary = (players, chat = []) => ({ source: 'estimated', framesPerSecond: 24, players, chat })

/** Returns a random `GameSummary` for the game of `info`, deterministic in `seed`. */
export function createSyntheticSummary(info, seed) {
  const random = createSeededRandom(seed)
  const pickSubset = (items) => items.filter(() => random() < 0.4).map((item) => [item, Math.floor(random() * 14_400)])
  const players = info.players
    .filter(({ observer }) => !observer)
    .map(({ slot }) =>
      createPlayerSummary(slot, {
        strategies: pickSubset(STRATEGIES),
        firstStarts: pickSubset(UNITS),
        findings: pickSubset([...KINDS, ...KINDS]).map(([kind, frame]) =>
          createFinding(kind, frame, { impact: Math.floor(random() * 2000) / 10_000 }),
        ),
      }),
    )
  return createSummary(
    players,
    pickSubset(CHAT_TEXTS).map(([text, frame]) => ({ frame, text })),
  )
}
