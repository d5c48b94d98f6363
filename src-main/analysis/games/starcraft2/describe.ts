import { formatOpener } from '../../model/opener.ts'
import type { Player, ReplayInfo, WinnerInfo } from '../../model/replay-info.ts'
import { type UnitType, RACES } from '../../model/rules.ts'
import { createMessage, type Message } from '../../model/message.ts'
import { DEFAULT_MAP_NAME, describeMapFile } from '../game-file.ts'
import { listUserEvents, toActions } from './actions.ts'
import { LOOPS_PER_SECOND } from './limits.ts'
import type { MapHeader } from './map/map-file.ts'
import { listStarts } from './map/neutrals.ts'
import { listInitialUnits, isTownHall } from './map/replay-map.ts'
import { isCooperative, resolvePlayerIds, resolveTeams } from './participants.ts'
import { EVENT } from './replay/layouts.ts'
import type { Replay } from './replay/replay.ts'
import { findTypeByName, hasEstimatedStats, isStandardTypeName } from './rules.ts'

const COMPUTER_PLAYER_WARNING = createMessage('warning.computerPlayer')

export const describeMap = (
  { name, tileset, width, height }: Pick<MapHeader, 'name' | 'tileset' | 'width' | 'height'>,
  hash: string,
): ReplayInfo => describeMapFile('starcraft2', { hash, name, tileset, width, height })

export function describeReplay(replay: Replay, hash: string): ReplayInfo {
  const { version, expansion, loops, lobbyLoops, savedAt, width, height, game } = replay
  const players = describePlayers(replay)
  const playersByTeam = Map.groupBy(
    players.filter(({ observer }) => !observer),
    ({ team }) => team,
  )
  const teamSizes = [...playersByTeam.values()].map(({ length }) => length)
  return {
    kind: 'replay',
    game: 'starcraft2',
    version,
    ...(expansion && { expansion }),
    gameType: isCooperative(replay) ? 'Co-op' : describeTeamSizes(teamSizes),
    playedAt: savedAt && savedAt - Math.round((loops / LOOPS_PER_SECOND) * 1000),
    frames: loops,
    ...(lobbyLoops && { lobbyFrames: lobbyLoops }),
    ...(hasEstimatedStats({ version, expansion }) && { unitStatsSource: 'estimated' }),
    commandCount: game ? game.counts[EVENT.command] + game.counts[EVENT.repeat] : 0,
    map: { hash, name: replay.mapName || DEFAULT_MAP_NAME, tileset: 'unknown', width, height },
    players,
    winner: determineWinner(replay, players),
    warnings: [
      ...replay.warnings,
      ...(players.some(({ computer }) => computer) ? [COMPUTER_PLAYER_WARNING] : []),
      ...listUnknownUnitWarnings(replay, players),
    ],
  }
}

function describeTeamSizes(teamSizes: readonly number[]): string {
  if (teamSizes.length < 2) return 'Custom'
  return teamSizes.length > 2 && Math.max(...teamSizes) === 1 ? 'Free for all' : teamSizes.join('v')
}

const listStartedTypes = ({ tracker }: Replay, slot: number): UnitType[] =>
  tracker.flatMap((event) => (event.kind === 'begun' && event.player === slot && findTypeByName(event.name)) || [])

function describePlayers(replay: Replay): Player[] {
  const { participants, tracker, width, height } = replay
  const initialUnitsBySlot = Map.groupBy(listInitialUnits(replay), ({ player }) => player)
  const ownerSlots = new Set(
    tracker.flatMap((event) => (event.kind === 'born' && findTypeByName(event.name) ? event.player : [])),
  )
  const apm = replay.apm.size > 0 ? replay.apm : computeApmBySlot(replay)
  const slots = resolvePlayerIds(replay)
  // A co-op commander may own no unit of a standard type.
  const canHaveObservers = !isCooperative(replay)
  const isObserver = slots.map((slot) => canHaveObservers && !ownerSlots.has(slot))
  const teams = resolveTeams(replay, isObserver)

  return participants.map(({ name, accountId, race, color, computer }, index): Player => {
    const slot = slots[index]
    const units = initialUnitsBySlot.get(slot) ?? []
    // The race name is localized to the saving player's language, but unit type names are not.
    const unitRace = units.map(({ type }) => findTypeByName(type)?.race).find(Boolean)
    return {
      slot,
      name: name || `Player ${slot}`,
      ...(accountId && { accountId }),
      race: unitRace ?? RACES.find((knownRace) => knownRace === race) ?? RACES[0],
      team: teams[index],
      observer: isObserver[index],
      computer,
      color,
      apm: apm.get(slot) ?? 0,
      opener: { source: 'recorded', buildings: formatOpener(listStartedTypes(replay, slot)) },
      start: listStarts(units.filter(isTownHall), width, height)[0]?.position ?? null,
    }
  })
}

function computeApmBySlot(replay: Replay): Map<number, number> {
  const apm = new Map<number, number>()
  for (const { slot, events } of listUserEvents(replay)) {
    const endLoop = events.findLast(({ kind }) => kind === EVENT.leave)?.loop ?? replay.loops
    const userApm = Math.round((toActions(events, replay.height).length * 60 * LOOPS_PER_SECOND) / Math.max(endLoop, 1))
    apm.set(slot, (apm.get(slot) ?? 0) + userApm)
  }
  return apm
}

function determineWinner({ participants }: Replay, players: readonly Player[]): WinnerInfo {
  const getTeamsByResult = (result: string): Set<number> =>
    new Set(
      players
        .filter(({ observer }, index) => !observer && participants[index].result === result)
        .map(({ team }) => team),
    )
  const winningTeams = getTeamsByResult('win')
  if (winningTeams.size === 1)
    return { source: 'recorded', team: [...winningTeams][0], reason: createMessage('winner.recorded') }
  if (getTeamsByResult('tie').size > 0) return { source: 'recorded', team: null, reason: createMessage('winner.tie') }
  return { source: 'estimated', team: null, reason: createMessage('winner.notRecorded') }
}

function listUnknownUnitWarnings({ tracker }: Replay, players: readonly Player[]): Message[] {
  const slots = new Set(players.map(({ slot }) => slot))
  const names = new Set<string>()
  for (const event of tracker) {
    if ((event.kind === 'born' || event.kind === 'begun') && slots.has(event.player)) names.add(event.name)
  }
  const unknownNames = [...names].filter((name) => !isStandardTypeName(name))
  if (unknownNames.length === 0) return []
  return [
    createMessage('warning.unknownUnits', {
      names: unknownNames.slice(0, 5).join(', '),
      hasMore: unknownNames.length > 5,
    }),
  ]
}
