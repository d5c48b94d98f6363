// Compares the profiles of players in the shared replays with counts made from `review` and `info`.
// Usage: npm run judge:profiles [-- NAME...]. Needs `npm run build`.
import { deepStrictEqual, ok } from 'node:assert/strict'
import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runCli } from '../support/command-line.ts'
import { getSharedPath } from '../support/shared-data.ts'

using library = mkdtempDisposableSync(join(tmpdir(), 'highground-profiles-'))
const directory = getSharedPath('broodwar/replays')
runCli('import', [directory, '--library', library.path])
const participations = runCli('info --json', [directory]).lines.flatMap((info) =>
  info.players.filter(({ observer }) => !observer).map((player) => ({ info, player })),
)
const humans = participations.filter(({ player }) => !player.computer)
const namesToCheck = process.argv.length > 2 ? process.argv.slice(2) : ['IlIlIllIlllIlll', 'LYX2008', 'SST_JumJaJungJi']

function getMatchup({ info, player }) {
  const teams = Map.groupBy(
    info.players.filter(({ observer }) => !observer),
    ({ team }) => team,
  )
  const sides = new Map(
    [...teams].map(([team, members]) => [
      team,
      members
        .map(({ race }) => race[0])
        .sort()
        .join(''),
    ]),
  )
  return [
    sides.get(player.team),
    ...[...sides].flatMap(([team, side]) => (team === player.team ? [] : side)).sort(),
  ].join('v')
}

function countByName(games, listNames) {
  const counts = {}
  for (const game of games)
    for (const name of new Set(listNames(game))) {
      const { team } = game.info.winner
      counts[name] ??= [0, 0, 0]
      counts[name][0]++
      if (team !== null) counts[name][team === game.player.team ? 1 : 2]++
    }
  return counts
}

for (const name of namesToCheck) {
  const group = humans.filter(({ player }) => player.name.toLowerCase() === name.toLowerCase())
  const entries = [...Map.groupBy(group, ({ info }) => info.file).values()].map(([first]) => first)
  const reviews = runCli(
    'review --json',
    entries.map(({ info }) => info.file),
  ).lines
  const games = entries.map(({ info, player }) => {
    const review = reviews.find(({ file }) => file === info.file)
    const findings = review.findings.filter((finding) => finding.player === player.slot)
    return { info, player, findings, ...review.players.find(({ slot }) => slot === player.slot) }
  })
  const profile = runCli('profile --json --library', [library.path, name]).json
  let figureCount = 0
  const compare = (actual, expected) => {
    deepStrictEqual(actual, expected)
    figureCount += typeof expected === 'object' ? Object.values(expected).flat().length : 1
  }

  compare(profile.gameCount, games.length)
  const listers = {
    matchups: (game) => [getMatchup(game)],
    maps: ({ info }) => [info.map.name],
    lengths: ({ info }) => [[30, 20, 15, 10, 5, 0].find((minutes) => info.frames * 42 >= minutes * 60_000)],
    openings: ({ strategies }) => strategies.slice(0, 1),
    strategies: ({ strategies }) => strategies,
  }
  for (const [table, listNames] of Object.entries(listers))
    compare(
      Object.fromEntries(
        profile[table].map((record) => [record.name, [record.gameCount, record.winCount, record.lossCount]]),
      ),
      countByName(games, listNames),
    )

  const sumImpact = (sample, kind) =>
    sample
      .flatMap(({ findings }) => findings)
      .reduce((sum, finding) => sum + (finding.kind === kind ? (finding.impact ?? 0) : 0), 0)
  const countMistakes = (sample) =>
    Object.entries(countByName(sample, ({ findings }) => findings.map(({ kind }) => kind)))
      .filter(([, [gameCount]]) => gameCount > 2)
      .map(([kind, [gameCount]]) => [kind, [gameCount, sumImpact(sample, kind).toFixed(4)]])
  const toCounts = (rows) =>
    Object.fromEntries(rows.map(({ kind, gameCount, impact }) => [kind, [gameCount, impact.toFixed(4)]]))
  compare(toCounts(profile.recurringFindings), Object.fromEntries(countMistakes(games)))
  const analysedGames = games.filter(({ benchmarks }) => benchmarks).sort((a, b) => b.info.playedAt - a.info.playedAt)
  for (const [matchup, sample] of Map.groupBy(analysedGames, getMatchup))
    compare(
      toCounts(profile.patterns.filter((pattern) => pattern.matchup === matchup)),
      Object.fromEntries(countMistakes(sample.slice(0, 10))),
    )

  const duels = analysedGames.filter(
    (game) =>
      getMatchup(game).match(`^${profile.trends?.race ?? '.'}v.$`) && game.benchmarks.workersAt4Minutes !== null,
  )
  deepStrictEqual(profile.trends === null, duels.length === 0)
  for (const { metric, points, median } of profile.trends?.metrics ?? []) {
    const values = duels.flatMap(({ benchmarks }) => benchmarks[metric] ?? []).sort((a, b) => a - b)
    compare(
      [points.length, median],
      [values.length, (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2],
    )
  }
  ok(profile.strategies.length > 0 && profile.recurringFindings.length > 0)
  console.log(`${name}: ${games.length} games, all ${figureCount} figures equal`)
}
