import { listSharedFiles, getSharedPath } from '../support/shared-data.ts'

const listSampleFiles = (directory) =>
  listSharedFiles(directory)
    .filter((name) => !name.endsWith('.json'))
    .map((name) => getSharedPath(`${directory}/${name}`))

const SAMPLE_MAPS = ['broodwar/maps', 'starcraft2/maps'].flatMap(listSampleFiles)
export const SAMPLE_REPLAYS = ['broodwar/replays', 'starcraft2/replays'].flatMap(listSampleFiles)
export const SWEPT_FILES = [
  ...SAMPLE_MAPS,
  ...SAMPLE_REPLAYS,
  ...['broodwar/older-1v1/replays', 'faults'].flatMap(listSampleFiles),
]
