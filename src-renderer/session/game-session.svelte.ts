import { dequal } from 'dequal'
import type { Component } from 'svelte'
import type {
  GameRules,
  LibraryEntry,
  OpenedGame,
  Pixel,
  Player,
  ReplayInfo,
  Step,
} from '../../src-preload/contract/index.ts'
import {
  formatClock,
  getPlayableExtent,
  createCoordinateSystem,
  TILE_SIZE,
} from '../../src-preload/contract/shared-values.ts'
import { messages } from '../app/messages.svelte.ts'
import { addServiceListener, service } from '../app/service.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import { getWinnerTeam } from '../library/describe-entry.ts'
import { library } from '../library/library.svelte.ts'
import { Stage } from '../map/stage.svelte.ts'

import { getNextCyclic } from '../ui/cycle.ts'
import { formatText } from '../ui/format-text.ts'
import { FeatureRegistry } from './feature-registry.ts'
import { PlaybackClock } from './playback-clock.svelte.ts'

const NEUTRAL_COLOR = '#9aa8ba'
/** How long the clock must be unchanged before its position is saved for the next launch. */
const SAVE_POSITION_DEBOUNCE_MS = 800

type FeatureComponent = Component<{ game: GameSession }>

/** A tab of the side panel. */
export interface Panel {
  readonly name: string
  readonly title: string
  readonly icon: Component<{ size?: number }>
  readonly keys: string
  /** The section of the More menu that lists the tab. Omitted for a tab that is always in the tab bar. */
  readonly group?: 'study' | 'plan' | 'coach'
  /** Tabs are sorted by ascending `order`. */
  readonly order: number
  readonly component: FeatureComponent
  /** Sets `isInspecting` or `isAnnotating` while the tab is active. Omitted if the tab has its own map tool. */
  readonly mapMode?: 'inspect' | 'annotate'
}

/** The locations in the window where a feature can add a component. */
export type SlotName =
  | 'timeline-markers'
  | 'timeline-readout'
  | 'timeline-track'
  | 'timeline-chart'
  | 'layer-switches'
  | 'layers-menu'
  | 'game-panel'
  | 'panel-footer'

/**
 * The state that all features of an open replay or map share, and the registries that they extend. It imports no
 * feature. Must be constructed inside an effect root.
 */
export class GameSession {
  readonly overview: OpenedGame
  readonly analysisKey: string
  readonly info: ReplayInfo
  readonly rules: GameRules
  /** The map's width and height in pixels. */
  readonly size: Pixel
  /** The top-left and bottom-right corners of the playable area. */
  readonly extent: readonly [Pixel, Pixel]
  /** The coordinate system in which this game's players express positions. */
  readonly coordinateSystem: ReturnType<typeof createCoordinateSystem>
  /** All players except observers. */
  readonly players: readonly Player[]

  /** The players whose units are known, which excludes computer players. */
  readonly trackedPlayers: readonly Player[]

  entry: LibraryEntry
  /** The slot of the player whose viewpoint is shown; null for a map without a replay. */
  player = $state<number | null>(null)
  /** The name of the active panel. */
  panel = $state('review')
  panels = $state.raw<readonly Panel[]>([])
  /** The displayed lesson step, which determines the visible notes, routes, marker and wall. */
  lessonStep = $state.raw<Pick<Step, 'frame' | 'notes' | 'move' | 'wall' | 'marker' | 'computedRoute'> | null>(null)

  readonly stage = new Stage()
  readonly features = new FeatureRegistry()
  readonly clock: PlaybackClock
  readonly #slotComponents: Partial<Record<SlotName, FeatureComponent[]>> = {}

  readonly #mapMode = $derived(this.panels.find(({ name }) => name === this.panel)?.mapMode)
  /** Whether a click on the map selects a unit or starts a route. */
  readonly isInspecting: boolean = $derived(this.#mapMode === 'inspect')
  /** Whether the user is editing notes or a lesson, over whatever the map showed before. */
  readonly isAnnotating: boolean = $derived(this.#mapMode === 'annotate')

  constructor(overview: OpenedGame, frame: number) {
    const { analysisKey, info, rules, entry } = overview
    this.overview = overview
    this.entry = $state.raw(entry)
    this.analysisKey = analysisKey
    this.info = info
    this.rules = rules
    this.size = [info.map.width * TILE_SIZE, info.map.height * TILE_SIZE]
    this.coordinateSystem = createCoordinateSystem(rules, info.map)
    this.extent = getPlayableExtent(overview.terrain.map)
    this.players = info.players.filter(({ observer }) => !observer)
    this.trackedPlayers = this.players.filter(({ slot }) =>
      overview.coverage.untracked.every((untrackedPlayer) => untrackedPlayer.slot !== slot),
    )
    const ownPlayer = this.players.find(({ name }) => library.myNames.includes(name))
    const losingPlayer = this.trackedPlayers.find(({ team }) => team !== getWinnerTeam(entry))
    this.player = (ownPlayer ?? losingPlayer ?? this.trackedPlayers.at(0) ?? this.players.at(0))?.slot ?? null
    if (info.frames === 0) this.panel = 'route'

    this.clock = new PlaybackClock(info.frames, rules, frame)

    const slots = this.players.map(({ slot }) => slot)
    addShortcuts(formatText('label.layers'), [
      {
        keys: 'P',
        label: formatText('playback.nextPlayer'),
        run: () => void (this.player = getNextCyclic(slots, this.player) ?? null),
      },
    ])
    $effect(() => addServiceListener('refreshLibrary', () => this.#reloadEntry()))
    $effect(() => {
      const playbackPosition = { id: entry.id, frame: this.clock.frame }
      const timer = setTimeout(
        () => service.saveLastOpened(playbackPosition).catch(messages.reportError),
        SAVE_POSITION_DEBOUNCE_MS,
      )
      return () => clearTimeout(timer)
    })
  }

  addPanel(panel: Panel): void {
    this.panels = [...this.panels, panel].toSorted((a, b) => a.order - b.order)
  }

  addToSlot(name: SlotName, component: FeatureComponent | Component<Record<string, never>>): void {
    ;(this.#slotComponents[name] ??= []).push(component as FeatureComponent)
  }

  getSlotComponents(name: SlotName): readonly FeatureComponent[] {
    return this.#slotComponents[name] ?? []
  }

  findPlayer(slot: number | null): Player | undefined {
    return this.players.find((player) => player.slot === slot)
  }

  isTracked(slot: number | null): boolean {
    return this.trackedPlayers.some((player) => player.slot === slot)
  }

  getPlayerName(slot: number | null): string {
    return this.findPlayer(slot)?.name ?? formatText('playback.nobody')
  }

  getPlayerColor(slot: number | null): string {
    return this.findPlayer(slot)?.color ?? NEUTRAL_COLOR
  }

  formatTime(frame: number): string {
    return formatClock(this.rules, frame)
  }

  /** Formats `frames` as seconds, such as `37.8 s`. */
  formatDuration(frames: number): string {
    return formatText('playback.seconds', { seconds: (frames / this.rules.framesPerSecond).toFixed(1) })
  }

  /** Toggles whether the player's name is one of the user's own. Adding it also switches to that player's viewpoint. */
  toggleOwnPlayer({ name, slot }: Player): void {
    if (!library.myNames.includes(name)) this.player = slot
    library.toggleMyName(name)
  }

  /** Returns the source file's name with its extension replaced by `suffix`. */
  getExportFileName(suffix: string): string {
    return `${this.overview.entry.fileName.replace(/\.[^.]*$/, '')}${suffix}`
  }

  /** Another window can change the tags and the winner. */
  async #reloadEntry(): Promise<void> {
    const previousEntry = this.entry
    // The request fails if another window has removed the game.
    const entry = await service.getEntry({ id: previousEntry.id }).catch(() => previousEntry)
    if (this.entry === previousEntry && !dequal(entry, previousEntry)) this.entry = entry
  }
}
