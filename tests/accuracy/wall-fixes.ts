// Counts the real leaking walls that get a fix, and verifies each fix against the engine's states.
// usage: node tests/accuracy/wall-fixes.ts [TRUTH_DIR REPLAY_DIR]
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { createSnapshot } from '../../src-main/analysis/tracking/snapshot.ts'
import { COMPLETED } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { getEnemyRusherType } from '../../src-main/analysis/walls/replay/wall-detector.ts'
import { evaluateWall, findLeakFixes, getPlayerWall, getWallHistory } from '../../src-main/operations/walls.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'

const [
  truthDirectory = '../shared/data/broodwar/older-1v1/truth',
  replayDirectory = '../shared/data/broodwar/older-1v1/replays',
] = process.argv.slice(2)
const counts = { walls: 0, leaks: 0, fixed: 0, plugged: 0, trapping: 0, invalid: 0 }
for (const file of readdirSync(truthDirectory)) {
  const analysis = new GameAnalysis(readFileSync(join(replayDirectory, `${file.split('.')[0]}.rep`)))
  analysis.applyStateFile(gunzipSync(readFileSync(join(truthDirectory, file))).toString())
  const { match, rules, wallRules } = analysis
  for (const { slot: player } of match.players.filter(({ observer }) => !observer)) {
    const { events } = getWallHistory(analysis, { player })
    const frame = (events.find(({ kind }) => kind === 'leak') ?? events.find(({ kind }) => kind === 'built'))?.frame
    const wall = frame && getPlayerWall(analysis, { player, frame })
    if (!wall) continue
    const against = getEnemyRusherType(match, wallRules, player)
    const { owner, type, flags } = createSnapshot(match.tracks, frame)
    const completedTypes = [...type].filter((_, row) => owner[row] === player && flags[row] & COMPLETED)
    const isUnlocked = (id) =>
      rules.units[id].requires.every(
        (required) => completedTypes.includes(required) || hasTrait(rules.units[required], 'townHall'),
      )
    const { leaks } = evaluateWall(analysis, { ...wall, against })
    const enemyLeaks = leaks.filter(({ admits }) => admits.includes(against))
    const fixes = findLeakFixes(analysis, { ...wall, against })
    counts.walls++
    for (const leak of enemyLeaks) {
      const fix = fixes[leaks.indexOf(leak)]
      console.log(
        file.slice(0, 12),
        player,
        frame,
        formatMessage(leak.message),
        '=>',
        fix && formatMessage(fix.message),
      )
      counts.leaks++
      counts.plugged += +Boolean(fix?.plug)
      if (!fix || fix.plug) continue
      const unchanged = [...wall.buildings, ...wall.beside].filter((building) =>
        fix.changes.every(({ replaced }) => replaced !== building),
      )
      const result = evaluateWall(analysis, {
        ...wall,
        against,
        buildings: [...fix.changes.map(({ building }) => building), ...unchanged],
      })
      const isValid =
        fix.changes.every(
          ({ replaced, building }, index) => !result.problems[index] && (replaced || isUnlocked(building.type)),
        ) &&
        (result.blocks.includes(against) ||
          result.leaks.filter(({ admits }) => admits.includes(against)).length < enemyLeaks.length)
      counts[isValid ? 'fixed' : 'invalid']++
      counts.trapping += +JSON.stringify(fix.message).includes('trapsOwnUnits')
      if (!isValid) console.log('  invalid')
    }
  }
}
console.table(counts)
