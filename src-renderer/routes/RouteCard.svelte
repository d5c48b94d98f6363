<script lang="ts">
  import type { Snippet } from 'svelte'
  import { hasMarkedDanger, ROUTE_COLORS } from '../../src-main/presentation/marks/route-marks.ts'
  import type { DepartureChart as Chart, Route, RouteMeasures } from '../../src-preload/contract/index.ts'
  import { formatMessage, formatLength, getDistance, TILE_SIZE } from '../../src-preload/contract/shared-values.ts'
  import SaveAsNoteButton from '../notes/SaveAsNoteButton.svelte'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatInteger } from '../ui/format.ts'
  import { formatText, formatName } from '../ui/format-text.ts'
  import LineSwatch from '../ui/LineSwatch.svelte'
  import DepartureChart from './DepartureChart.svelte'

  interface Props {
    game: GameSession
    title: string
    color: string
    dashed?: boolean
    route: Pick<RouteMeasures, 'frames' | 'exposure'> & Partial<Route>
    /** The unit type that the route is measured for. Required to save the route as a note. */
    unit?: number
    /** For a group, the number of its units. The card then gives the losses in place of one unit's survival. */
    unitCount?: number
    /**
     * The minimum upper bound of the danger profile's axis, in damage per second, so that adjacent cards share a scale.
     */
    peakDanger?: number
    departureChart?: Chart | null
    /** Controls rendered in the title row. */
    children?: Snippet
  }
  const {
    game,
    title,
    color,
    dashed = false,
    route,
    unit,
    unitCount = 1,
    peakDanger = 0,
    departureChart,
    children,
  }: Props = $props()
  const {
    status,
    length,
    frames,
    exposure,
    lossProbability,
    unseenExposure = 0,
    danger = [],
    enemies = [],
    chokes = [],
    notes = [],
    gaps = [],
  } = $derived(route)

  /** In hit points. A smaller loss is within the error of the estimate. */
  const MIN_HIGHLIGHTED_EXPOSURE = 5

  const waitFrames = $derived.by(() => {
    const { waypoints = [], waypointFrames = [] } = route
    const isWait = (index: number): boolean => index > 0 && getDistance(waypoints[index - 1], waypoints[index]) === 0
    return waypointFrames.reduce(
      (sum, frame, index) => sum + (isWait(index) ? frame - waypointFrames[index - 1] : 0),
      0,
    )
  })
  const waitSeconds = $derived(Math.round(waitFrames / game.rules.framesPerSecond))
  /** An estimated chance is never shown as certain. */
  const survivalPercent = $derived(
    lossProbability === undefined || Number.isInteger(lossProbability)
      ? 100 * (1 - (lossProbability ?? 0))
      : Math.min(99, Math.max(1, Math.round(100 * (1 - lossProbability)))),
  )
  const lostUnitCount = $derived.by(() => {
    if (unit === undefined || unitCount === 1) return null
    const { hp, shields } = game.rules.units[unit]
    return Math.min(unitCount, Math.round(exposure / (hp + shields)))
  })
  const axisMax = $derived(Math.max(20, peakDanger, ...danger))
  const profilePoints = $derived(danger.map((value, index) => `${index},${-value} ${index + 1},${-value}`).join(' '))
  const threatSummary = $derived.by(() => {
    const labels = enemies
      .filter(({ damage }) => exposure >= 0.5 && damage >= Math.min(0.5, exposure / 10))
      .map(({ type }) => formatName(game.rules.units[type].label))
    const typeCounts = [...new Set(labels)].map(
      (label) => `${labels.filter((candidate) => candidate === label).length}× ${label}`,
    )
    return formatText('routePanel.threats', {
      units: typeCounts.slice(0, 3).join(', '),
      hasMore: typeCounts.length > 3,
    })
  })
</script>

<article class="card stack" aria-label={title}>
  <div class="row">
    <LineSwatch {color} {dashed} />
    <strong class="grow truncate">
      {status === 'partial' ? formatText('routePanel.partialTitle', { title }) : title}
    </strong>
    {@render children?.()}
    {#if unit !== undefined && route.waypoints}
      <span class="action">
        <SaveAsNoteButton {game} {title} {color} {unit} route={{ ...route, waypoints: route.waypoints }} />
      </span>
    {/if}
  </div>
  {#if status !== 'none'}
    <dl class="tabular-nums">
      <div>
        <dt>{formatText('label.time')}</dt>
        <dd>{game.formatDuration(frames)}</dd>
      </div>
      {#if length !== undefined}
        <div title={formatLength(game.rules, length)}>
          <dt>{formatText('routePanel.length')}</dt>
          <dd>
            {formatText('routePanel.tileCount', {
              count: formatInteger(length / TILE_SIZE),
              usesCells: Boolean(game.rules.countsInTiles),
            })}
          </dd>
        </div>
      {/if}
      <div title={formatText(lostUnitCount === null ? 'routePanel.exposureHint' : 'route.groupExposureHint')}>
        <dt>{formatText('routePanel.exposure')}</dt>
        <dd class={{ danger: exposure >= MIN_HIGHLIGHTED_EXPOSURE }}>
          {gaps.length > 0 ? formatText('coverage.unknown') : `${formatInteger(exposure)} HP`}
        </dd>
      </div>
      {#if lostUnitCount !== null && gaps.length === 0}
        <div title={formatText('route.groupLossesHint')}>
          <dt>{formatText('route.groupLosses')}</dt>
          <dd class={{ danger: lostUnitCount > 0 }}>
            {formatText('route.groupLostUnits', { count: lostUnitCount, total: unitCount })}
          </dd>
        </div>
      {:else if lossProbability !== undefined && gaps.length === 0}
        <div title={formatText('route.survivalHint')}>
          <dt>{formatText('route.survival')}</dt>
          <dd class={{ danger: survivalPercent < 80 }}>{survivalPercent}%</dd>
        </div>
      {/if}
    </dl>
    {#if hasMarkedDanger({ danger })}
      <svg
        viewBox="0 {-axisMax} {danger.length} {axisMax}"
        preserveAspectRatio="none"
        role="img"
        aria-label={formatText('routePanel.dangerChart', { danger: formatInteger(Math.max(...danger)) })}
      >
        <polygon points="0,0 {profilePoints} {danger.length},0" fill={ROUTE_COLORS.danger} />
      </svg>
    {/if}
    {#if waitSeconds > 0 || threatSummary || chokes.length > 0 || unseenExposure >= 0.5}
      <p class="muted small">
        {[
          waitSeconds > 0 && formatText('route.waitSummary', { seconds: waitSeconds }),
          threatSummary && formatText('routePanel.inRangeOf', { threatSummary }),
          unseenExposure >= 0.5 && formatText('route.unseenExposure', { hitPoints: Math.round(unseenExposure) }),
          chokes.length > 0 && formatText('routePanel.chokeCount', { count: chokes.length }),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
    {/if}
    {#if departureChart && gaps.length === 0}<DepartureChart {game} chart={departureChart} />{/if}
  {/if}
  <!-- A click on a building means the ground beside it, and the map shows where that is. -->
  {#each notes.filter(({ code }) => code !== 'route.movedFromBlocker') as note, index (index)}<p class="note">
      {formatMessage(note)}
    </p>{/each}
</article>

<style>
  article {
    gap: 6px;
    padding-top: 8px;
  }

  .action {
    flex: none;
    margin: -5px -7px -5px 0;
  }

  dl {
    display: flex;
    gap: 8px;
    white-space: nowrap;
  }
  dl div {
    flex: auto;
  }
  dt {
    color: var(--muted);
    font-size: 11px;
  }
  dd {
    font-size: 15px;
    font-weight: 600;
  }

  svg {
    width: 100%;
    height: 26px;
    border-bottom: 1px solid var(--muted);
  }
</style>
