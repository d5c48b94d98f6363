import { createDuelMatch, findMatchMoments, createSquad } from '../../support/duel-scenarios.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'

export const ANN = { main: [352, 144], natural: [224, 816], third: [2240, 176] }
export const BOB = { main: [2752, 2928], natural: [2816, 2160] }
export const MIDDLE = [1536, 1536]

export const findMomentsOfKind = (kind, units, options = {}) =>
  findMatchMoments(createDuelMatch(units, options)).filter((moment) => moment.kind === kind)
export const getMomentTexts = (kind, units, options = {}) =>
  findMomentsOfKind(kind, units, options).map(({ message }) => formatMessage(message))
export const createStationaryUnits = (owner, type, count, position, options = {}) =>
  createSquad(owner, type, count, [[0, position]], options)
