import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { getUnitEvidence } from '../../src-main/analysis/tracking/evidence.ts'
import { createSnapshot } from '../../src-main/analysis/tracking/snapshot.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'
import { getUnitType } from './matches.ts'

const UNIT_LIMIT = 1700
const TAG_GENERATION_STEP = 2048

/**
 * Builds a replay command by command, allocating unit tags as the game engine does. `players` lists the tags of each
 * slot's starting units, and `allocateTag` returns the next unit's tag.
 */
export class ScriptedGame {
  commands = []
  players = []
  #spec
  #allocatedCount = 0
  #freedTags = []

  constructor(races, spec = {}) {
    this.#spec = { ...spec, players: races.map((race, slot) => ({ race, ...spec.players?.[slot] })) }
    this.neutrals = this.allocateTags(spec.map?.units?.length ?? 0)
    for (const [slot, race] of [...races.entries()].reverse()) {
      const hall = this.allocateTag()
      const zergUnits = race === 'Zerg' && { larvae: this.allocateTags(2), overlord: this.allocateTag() }
      this.players[slot] = { hall, ...zergUnits, workers: this.allocateTags(4) }
    }
  }

  allocateTag() {
    return (
      this.#freedTags.shift() ??
      TAG_GENERATION_STEP + (this.#allocatedCount++ ? UNIT_LIMIT + 2 - this.#allocatedCount : 1)
    )
  }

  allocateTags(count) {
    return Array.from({ length: count }, () => this.allocateTag())
  }

  /** Releases a dead unit's index, so that `allocateTag` reuses it with the next generation. */
  freeTag(tag) {
    this.#freedTags.push(tag + TAG_GENERATION_STEP)
  }

  /**
   * Selects `tags` (one tag or an array) and issues `commands` in the same frame. A command's `type` is a unit type
   * name.
   */
  issueCommands(frame, slot, tags, ...commands) {
    for (const command of [{ kind: 'select', tags: [tags].flat() }, ...commands])
      this.commands.push({ frame, slot, ...command, ...(command.type && { type: getUnitType(command.type).id }) })
  }

  toReplayBytes(frames) {
    return writeReplay({ ...this.#spec, frames, commands: this.commands })
  }

  estimate(frames) {
    const { reconstruction, rules, info } = new GameAnalysis(this.toReplayBytes(frames))
    const getUnitsAt = (frame) => {
      const { unit, owner, type, x, y, flags, confidence, radius, health } = createSnapshot(
        reconstruction.tracks,
        frame,
      )
      return Array.from(unit, (index, row) => ({
        tag: reconstruction.tracks.tag[index],
        owner: owner[row],
        type: rules.units[type[row]].label,
        position: [x[row], y[row]],
        flags: flags[row],
        confidence: confidence[row],
        radius: radius[row],
        health: health[row],
        evidence: getUnitEvidence(reconstruction, index).map(({ message }) => formatMessage(message)),
      }))
    }
    const getUnitAt = (frame, tag) => getUnitsAt(frame).find((unit) => unit.tag === tag)
    return { ...reconstruction, starts: info.players.map(({ start }) => start), getUnitsAt, getUnitAt }
  }
}
