import { openArchive } from '../../archive/mpq.ts'
import type { ReplayInfo } from '../../model/replay-info.ts'
import { createInputError } from '../../input-error.ts'
import type { GameFile } from '../game-adapter.ts'
import { DEFAULT_MAP_NAME, createGameFile, describeMapFile, validateFileBytes } from '../game-file.ts'
import { readScenario, type Scenario } from './map/chk.ts'
import { buildMapData } from './map/map-data.ts'
import { summarizeActivity } from './replay/activity.ts'
import { LIMITS } from './replay/limits.ts'
import { describePlayers } from './replay/players.ts'
import { readReplay, type Replay } from './replay/replay.ts'
import { hasReplayPrefix } from './replay/sections.ts'
import { listVisionWarnings } from './replay/vision-shares.ts'
import { estimateWinner } from './replay/winner.ts'

/**
 * Reads a replay or an .scm or .scx map, detecting the format from `bytes`. Throws an `InputError` if the file is
 * invalid.
 */
export function readBroodWar(bytes: Uint8Array): GameFile<Replay> {
  if (bytes.length === 0) throw createInputError('gameFile.empty')
  const file = validateFileBytes(bytes, LIMITS.fileBytes)
  const replay = hasReplayPrefix(file) ? readReplay(file) : null
  const scenario = replay?.scenario ?? readMapArchive(file)
  const info = replay ? describeReplay(replay) : describeMapFile('broodwar', summarizeMap(scenario), scenario.warnings)
  return createGameFile(info, replay, () => buildMapData(scenario, info.map.name))
}

function readMapArchive(file: Uint8Array): Scenario {
  const archive = openArchive(file, 'classic')
  if (!archive) throw createInputError('gameFile.unknownFormat')
  const chk = archive.readMember('staredit\\scenario.chk', LIMITS.mapBytes)
  if (!chk) throw createInputError('broodwar.archiveWithoutMap')
  return readScenario(chk)
}

function summarizeMap({ hash, name, tileset, width, height }: Scenario, fallbackName = ''): ReplayInfo['map'] {
  return { hash, name: name || fallbackName || DEFAULT_MAP_NAME, tileset, width, height }
}

function describeReplay(replay: Replay): ReplayInfo {
  const { header, scenario, commands } = replay
  const activity = summarizeActivity(commands)
  const players = describePlayers(replay, activity)
  return {
    kind: 'replay',
    game: 'broodwar',
    version: replay.generation,
    gameType: header.gameType,
    playedAt: header.playedAt,
    frames: header.frames,
    commandCount: commands.count,
    map: summarizeMap(scenario, header.mapName),
    players,
    winner: estimateWinner(replay, activity, players),
    warnings: [...replay.warnings, ...header.warnings, ...scenario.warnings, ...listVisionWarnings(replay, players)],
  }
}
