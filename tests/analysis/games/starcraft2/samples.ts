import { hasSharedData, readSharedFile, readSharedJson } from '../../../support/shared-data.ts'

const sampleIndex = hasSharedData ? readSharedJson('starcraft2/index.json') : { maps: [], replays: [] }

export const readSample = (path) => readSharedFile(`starcraft2/${path}`)
export const readExpectedData = (path) => readSharedJson(`starcraft2/${path}`)
export const SAMPLE_MAPS = sampleIndex.maps
export const SAMPLE_REPLAYS = sampleIndex.replays
export const REPLAYS_WITH_MAPS = SAMPLE_REPLAYS.filter(({ pair }) => pair)
