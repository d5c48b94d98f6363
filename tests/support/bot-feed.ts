// Turns the engine's states of a real game into the requests that a bot would send.
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { COMPLETED, HIDDEN } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { readSharedFile } from './shared-data.ts'

const GOAL_DISTANCE_PIXELS = 480

const getDistance = (a, b) => Math.hypot(a[3] - b[3], a[4] - b[4])
const findNearest = (rows, row) => rows.reduce((a, b) => (getDistance(a, row) <= getDistance(b, row) ? a : b), rows[0])

/**
 * Yields a state and ten queries for each step of the game `name`, as its first player. The queries are for the units
 * nearest to an enemy, which is where they cost the most. With `seesEverything`, no enemy is left out.
 */
export function* generateBotSteps(name, { seesEverything = false } = {}) {
  const [header, ...lines] = readSharedFile(`broodwar/truth-1v1/${name}.jsonl.gz`)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const player = header.players[0].slot
  const clampPoint = ([x, y]) =>
    [x, y].map((value, axis) =>
      Math.round(Math.max(0, Math.min(32 * (axis ? header.mapHeight : header.mapWidth) - 1, value))),
    )
  let previousTags = []
  for (const { frame, units } of lines.filter((line) => line.frame <= (header.validUntil ?? Infinity))) {
    const ownUnits = units.filter((row) => row[1] === player)
    const allEnemies = units.filter((row) => row[1] !== player && !(row[7] & HIDDEN))
    const enemies = allEnemies.filter(
      (enemy) => seesEverything || ownUnits.some((row) => getDistance(row, enemy) <= BROOD_WAR.units[row[2]].sight),
    )
    const aliveTags = new Set(units.map(([tag]) => tag))
    const destroyed = previousTags.filter((tag) => !aliveTags.has(tag))
    const state = { frame, player, units: [...ownUnits, ...enemies], destroyed }
    previousTags = state.units.map(([tag]) => tag)

    const travelers = ownUnits
      .filter(([, , type, , , , , flags]) => {
        const { speed, traits } = BROOD_WAR.units[type]
        return (
          speed > 0 &&
          (flags & (COMPLETED | HIDDEN)) === COMPLETED &&
          !traits.includes('building') &&
          !traits.includes('egg') &&
          !traits.includes('accessory')
        )
      })
      .map((row) => ({ row, enemy: findNearest(allEnemies, row) }))
      .filter(({ enemy }) => enemy)
      .sort((a, b) => getDistance(a.row, a.enemy) - getDistance(b.row, b.enemy))
    const queries = Array.from({ length: travelers.length && 10 }, (_, index) => {
      const { row, enemy } = travelers[index % travelers.length]
      const [, , unit, x, y] = row
      if (index % 2) return ['planRetreat', { from: [x, y], unit }]
      const angle = Math.atan2(enemy[4] - y, enemy[3] - x) + (index - 4) / 4
      const to = clampPoint([x + GOAL_DISTANCE_PIXELS * Math.cos(angle), y + GOAL_DISTANCE_PIXELS * Math.sin(angle)])
      return ['planRoute', { from: [x, y], to, unit }]
    })
    yield { state, queries, allEnemies }
  }
}
