import { planCameraPath } from '../analysis/camera/plan-camera-path.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { CameraPath } from '../analysis/model/camera-path.ts'
import type { ChatLine } from '../analysis/model/chat.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'

export const getChat = ({ chat }: GameAnalysis): ChatLine[] => chat

/** Returns the slots of the players whose camera the replay records. */
export const listRecordedCameras = ({ actionLogs }: GameAnalysis): number[] =>
  actionLogs.flatMap(({ slot, camera }) => (camera ? slot : []))

export const getCameraPath = (
  { match, actionLogs }: GameAnalysis,
  query: OperationRequest<'getCameraPath'>,
): CameraPath | null => planCameraPath(match, actionLogs, query)
