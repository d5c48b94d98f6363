import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { decodeCommand } from '../../src-main/analysis/games/broodwar/replay/decode-command.ts'
import { readReplay } from '../../src-main/analysis/games/broodwar/replay/replay.ts'
import { listSharedFiles, readSharedFile } from '../support/shared-data.ts'
import { measureBestMs } from './timing.ts'

/**
 * Does the work of screp's `Parse`: the header, the map's tiles and units, and a list of every command as an object.
 * Teams, observers and the winner are left out, as screp computes them in a later call.
 */
function parseReplay(bytes) {
  const replay = readReplay(bytes)
  const commands = new Array(replay.commands.count)
  for (let index = 0; index < commands.length; index++) commands[index] = decodeCommand(replay.commands, index)
  return { replay, commands }
}

export function runBenchmark() {
  const loadFiles = (directory) =>
    listSharedFiles(directory).map((file) => new Uint8Array(readSharedFile(`${directory}/${file}`)))
  const [replays, maps] = [loadFiles('broodwar/replays'), loadFiles('broodwar/maps')]
  const measureMsPerFile = (files, readFile) =>
    measureBestMs(5, () => files.forEach((bytes) => readFile(bytes))) / files.length
  return [
    {
      key: 'screpParsePerReplay',
      ms: measureMsPerFile(replays, parseReplay),
      limit: 0.5,
      note: 'header, every command as an object, tiles and units',
    },
    {
      key: 'parseWithGridsPerReplay',
      ms: measureMsPerFile(replays, (bytes) => readBroodWar(bytes).map),
      note: 'what opening reads: players, commands as columns, walk and build grids',
    },
    {
      key: 'listPerReplay',
      ms: measureMsPerFile(replays, readBroodWar),
      note: 'what an import reads: commands as columns',
    },
    { key: 'openPerMapFile', ms: measureMsPerFile(maps, (bytes) => readBroodWar(bytes).map), note: '.scm and .scx' },
  ]
}
