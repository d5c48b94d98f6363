// The economy as JSON and as CSV. docs/reference/formats.md describes both.
import {
  findSampleIndex,
  listSampleFrames,
  SERIES_NAMES,
  type Economy,
  type PlayerEconomy,
  type Series,
  type SeriesName,
} from '../analysis/economy/economy.ts'
import { listLosses } from '../analysis/economy/losses.ts'
import type { Frame } from '../analysis/grid/coordinates.ts'
import { formatClock } from '../analysis/model/clock.ts'
import type { ReplayInfo } from '../analysis/model/replay-info.ts'
import type { GameRules } from '../analysis/model/rules.ts'
import type { UnitTracks } from '../analysis/tracking/unit-tracks.ts'
import { formatCsv } from './encoding/csv.ts'
import { roundToDecimals } from './encoding/round-to-decimals.ts'

export interface EconomyExport {
  readonly info: Pick<ReplayInfo, 'game' | 'frames' | 'players'>
  readonly rules: GameRules
  readonly economy: Economy
  readonly tracks: UnitTracks
  readonly stepFrames: Frame
}

type Resampler = (values: Float32Array) => number[]

function createResampler({ info, economy, stepFrames }: EconomyExport): Resampler {
  const indexes = Array.from(listSampleFrames(info.frames, stepFrames), (frame) => findSampleIndex(economy, frame))
  return (values) => indexes.map((index) => values[index])
}

const listSeries = ({ series }: PlayerEconomy): [SeriesName, Series][] =>
  SERIES_NAMES.flatMap((name): [SeriesName, Series][] => (series[name] ? [[name, series[name]]] : []))

function describePlayer({ info }: EconomyExport, player: PlayerEconomy, resample: Resampler): object {
  const { name, race } = info.players.find(({ slot }) => slot === player.slot) ?? {}
  const mapSeries = (getValue: (series: Series) => unknown): object =>
    Object.fromEntries(listSeries(player).map(([seriesName, series]) => [seriesName, getValue(series)]))
  return {
    slot: player.slot,
    name,
    race,
    ...mapSeries(({ values }) => resample(values)),
    sources: mapSeries(({ source }) => source),
    intervals: mapSeries(({ interval }) => interval && { low: resample(interval.low), high: resample(interval.high) }),
    bases: player.bases.map(({ position, mineralWorkers, gasWorkers }) => ({
      position,
      mineralWorkers: resample(mineralWorkers),
      gasWorkers: resample(gasWorkers),
    })),
    supplyBlocks: player.supplyBlocks.map((block) => ({ ...block, probability: roundToDecimals(block.probability) })),
    idleIntervals: player.idleIntervals.map(({ frame, endFrame, type, position }) => ({
      frame,
      endFrame,
      type,
      position,
    })),
    macroAbilities: player.macroAbilities.map(({ kind, source, frame, endFrame, position }) => ({
      kind,
      source,
      frame,
      endFrame,
      position,
    })),
  }
}

export function formatEconomyJson(game: EconomyExport): string {
  const { info, economy, tracks, stepFrames } = game
  const resample = createResampler(game)
  const research = economy.players.flatMap(({ slot, production }) =>
    production
      .filter(({ kind, endFrame }) => (kind === 'upgrade' || kind === 'tech') && endFrame <= info.frames)
      .map(({ endFrame, kind, id, level }) => [endFrame, slot, kind, id, level] as const),
  )
  const file = {
    format: 'highground-economy',
    game: info.game,
    frames: info.frames,
    step: stepFrames,
    players: economy.players.map((player) => describePlayer(game, player, resample)),
    research: research.sort((a, b) => a[0] - b[0]),
    lossSource: tracks.source === 'exact' || tracks.hasRecordedLifecycles ? 'recorded' : 'estimated',
    losses: listLosses(tracks).map(({ frame, owner, type, position, killer }) => [
      frame,
      owner,
      type,
      ...position,
      killer?.owner ?? -1,
      killer?.type ?? -1,
    ]),
  }
  return `${JSON.stringify(file)}\n`
}

/** One row for each player and frame. `estimated` names the series of that row that the replay does not record. */
export function formatEconomyCsv(game: EconomyExport): string {
  const { info, rules, economy, stepFrames } = game
  const resample = createResampler(game)
  const rows = economy.players.flatMap((player) => {
    const name = info.players.find(({ slot }) => slot === player.slot)?.name
    const columns = listSeries(player).flatMap(([seriesName, { values, interval }]) =>
      Object.entries({ '': values, ...(interval && { Low: interval.low, High: interval.high }) }).map(
        ([suffix, column]) => [seriesName + suffix, resample(column)] as const,
      ),
    )
    const estimatedNames = listSeries(player).flatMap(([seriesName, { source }]) =>
      source === 'estimated' ? seriesName : [],
    )
    const estimated = estimatedNames.length === listSeries(player).length ? 'all' : estimatedNames.join(' ')
    return Array.from(listSampleFrames(info.frames, stepFrames), (frame, index) => ({
      frame,
      clock: formatClock(rules, frame),
      slot: player.slot,
      name,
      ...Object.fromEntries(columns.map(([column, values]) => [column, values[index]])),
      estimated,
    }))
  })
  return formatCsv(rows, rows.length > 0 ? undefined : ['frame', 'clock', 'slot', 'name'])
}
