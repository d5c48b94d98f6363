// An analysis key identifies a game's inputs. It has the form `<replay id>[@<map file hash>][+<state file hash>]`.

export const createAnalysisKey = (id: string, mapFileHash?: string): string =>
  mapFileHash ? `${id}@${mapFileHash}` : id
export const addStateFileHash = (analysisKey: string, stateFileHash: string): string =>
  `${analysisKey}+${stateFileHash}`
export const removeStateFileHash = (analysisKey: string): string => analysisKey.split('+')[0]

export const getReplayId = (analysisKey: string): string => analysisKey.split(/[@+]/)[0]
export const getMapFileHash = (analysisKey: string): string | undefined => analysisKey.match(/@(\w+)/)?.[1]
export const hasStateFile = (analysisKey: string): boolean => analysisKey.includes('+')
