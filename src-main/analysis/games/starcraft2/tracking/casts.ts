import { listTagsInArea } from '../../../casts/active-casts.ts'
import { resolveCasts, type UnitCommand } from '../../../casts/resolve-casts.ts'
import type { GameRules } from '../../../model/rules.ts'
import type { Cast } from '../../../model/spells.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import type { UnitTracks } from '../../../tracking/unit-tracks.ts'
import { ACTIVE_CLOAKING_FIELD_BUILD, CLOAKING_FIELD, listAbilities, type SelectableAbility } from './abilities.ts'
import type { Command } from './commands.ts'
import { getBirthFrame, getOwnerSlot, getUnitState, isAlive, type UnitLifecycle } from './lifecycles.ts'

/** The command index that switches a cloak off. */
const DECLOAK_COMMAND_INDEX = 1

/** Collects the commands that cast a spell or can cancel one. */
export class CastCollector {
  readonly #build: number
  readonly #lifecycles: ReadonlyMap<number, UnitLifecycle>
  readonly #abilitiesById = new Map<number | undefined, SelectableAbility[]>()
  readonly #commands: UnitCommand[] = []
  readonly #casterTags = new Set<number>()
  readonly #decloakFramesByTag = new Map<number, number[]>()

  /** `lifecycles` is keyed by tag. */
  constructor(build: number, lifecycles: ReadonlyMap<number, UnitLifecycle>) {
    this.#build = build
    this.#lifecycles = lifecycles
    for (const { ids, ability } of listAbilities(build))
      for (const id of ids) this.#abilitiesById.getOrInsert(id, []).push(ability)
  }

  addCommand(command: Command): void {
    const { frame, action, abilityId, queued, selectedTags } = command
    const abilities = this.#abilitiesById.get(abilityId)
    for (const ability of abilities ?? []) this.#addAbilityCommand(command, ability)
    // Another ability goes to only some of the selected units.
    const tags = abilities || action === 'ability' ? [] : selectedTags.filter((tag) => this.#casterTags.has(tag))
    if (tags.length > 0) this.#commands.push({ frame, owner: 0, tags, queued })
  }

  /** Ignores a command whose selection or target does not suit `ability`. */
  #addAbilityCommand(
    { frame, commandIndex, queued, selectedTags, point, target }: Command,
    ability: SelectableAbility,
  ): void {
    if (ability.needsGroundTarget && target !== undefined) return
    const casters = selectedTags
      .flatMap((tag) => this.#lifecycles.get(tag) ?? [])
      .filter((unit) => isAlive(unit, frame) && ability.casterNames.includes(getUnitState(unit, frame).type.name))
    const needsTarget = ability.spell.area !== null && ability !== CLOAKING_FIELD
    if (casters.length === 0 || needsTarget !== (point !== undefined)) return
    const tags = casters.map(({ tag }) => tag)
    if (needsTarget) for (const tag of tags) this.#casterTags.add(tag)
    const command = {
      frame,
      owner: getOwnerSlot(casters[0], frame),
      queued,
      ability,
      position: point,
      targetTag: target,
    }
    if (ability.spell.id !== 'cloak') this.#commands.push({ ...command, tags })
    else
      for (const tag of tags)
        if (commandIndex !== DECLOAK_COMMAND_INDEX) this.#commands.push({ ...command, tags: [tag] })
        else this.#decloakFramesByTag.getOrInsert(tag, []).push(frame)
  }

  /** Returns the casts sorted by frame. */
  listCasts(rules: GameRules, tracks: UnitTracks): Cast[] {
    const casts = resolveCasts(rules, tracks, this.#commands).map((cast) => {
      if (cast.spell.effect.kind === 'reveal') return { ...cast, tags: listTagsInArea(rules, tracks, cast) }
      const decloakFrames = cast.spell.id === 'cloak' ? this.#decloakFramesByTag.get(cast.tags[0]) : undefined
      return {
        ...cast,
        endFrame: Math.min(cast.endFrame, decloakFrames?.find((frame) => frame > cast.frame) ?? Infinity),
      }
    })
    return [...casts, ...this.#listPassiveFields()].sort(compareByFrame)
  }

  #listPassiveFields(): Cast[] {
    if (this.#build >= ACTIVE_CLOAKING_FIELD_BUILD) return []
    const { spell } = CLOAKING_FIELD
    return [...this.#lifecycles.values()].flatMap((lifecycle) => {
      const state = lifecycle.states.find(({ type }) => type.name === spell.casterName)
      if (!state) return []
      const owner = getOwnerSlot(lifecycle, getBirthFrame(lifecycle))
      return { spell, owner, frame: state.frame, endFrame: lifecycle.deathFrame, position: null, tags: [lifecycle.tag] }
    })
  }
}
