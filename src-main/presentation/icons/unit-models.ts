import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import type { Race, UnitType } from '../../analysis/model/rules.ts'
import { getBaseLabel, hasTrait } from '../../analysis/model/unit-types.ts'
import { NEUTRAL_MODELS } from './models/neutral.ts'
import { PROTOSS_MODELS } from './models/protoss.ts'
import { TERRAN_MODELS } from './models/terran.ts'
import { ZERG_MODELS } from './models/zerg.ts'
import { parseModel, type Face, type Material } from './parse-model.ts'

/** The colors of the materials other than `team`, which takes the owner's color. */
type MaterialColors = Readonly<Record<Exclude<Material, 'team'>, string>>

/** A low-polygon model that stands on y = 0, with a footprint of about `MODEL_SIZE` squared around the origin. */
export interface UnitModel {
  readonly name: string
  readonly faces: readonly Face[]
  readonly colors: MaterialColors
  readonly height: number
}

export const MODEL_SIZE = 20

const SHARED_COLORS = { fire: '#ff7a30', violet: '#b877ff', green: '#9bf04a' }
const MATERIAL_COLORS: Record<Race | 'neutral', MaterialColors> = {
  Terran: { ...SHARED_COLORS, hull: '#b4bdc9', dark: '#5b6473', light: '#f4f6f8', glow: '#8fe6ff' },
  Protoss: { ...SHARED_COLORS, hull: '#ecc865', dark: '#5c5679', light: '#fff3d0', glow: '#8af3ff' },
  Zerg: { ...SHARED_COLORS, hull: '#bd8868', dark: '#7a5059', light: '#f5ead0', glow: '#9bf04a' },
  neutral: { ...SHARED_COLORS, hull: '#8d867c', dark: '#45444a', light: '#c9dbe0', glow: '#8af3ff' },
}
const MODEL_SOURCES = { Terran: TERRAN_MODELS, Protoss: PROTOSS_MODELS, Zerg: ZERG_MODELS, neutral: NEUTRAL_MODELS }

/** Maps a label to the model of the same thing under another name. The first matching pattern applies. */
const MODEL_ALIASES: readonly [RegExp, modelName: string][] = [
  [/^Tank \(sieged\)$/, 'Siege Tank (sieged)'],
  [/Tech Lab$/, 'Tech Lab'],
  [/Reactor$/, 'Reactor'],
  [/^(Brood Lord|Overseer|Overlord) Cocoon$/, 'Cocoon'],
  [/ (Egg|Cocoon)$/, 'Egg'],
  [/^Infested Command Center$/, 'Command Center'],
  [/^Robotics Support Bay$/, 'Robotics Bay'],
  [/^Nydus Network$/, 'Nydus Canal'],
  [/^Spore Crawler/, 'Spore Colony'],
]

const RACES_BY_MODEL_NAME = new Map(
  Object.entries(MODEL_SOURCES).flatMap(([race, sources]) =>
    Object.keys(sources).map((name) => [name, race as Race | 'neutral'] as const),
  ),
)
const modelsByName = new Map<string, UnitModel>()

function buildModel(name: string): UnitModel {
  const race = RACES_BY_MODEL_NAME.get(name) as Race | 'neutral'
  const faces = parseModel(MODEL_SOURCES[race][name])
  const height = Math.max(...faces.flatMap(({ vertices }) => vertices.map(([, y]) => y)))
  return { name, faces, height, colors: MATERIAL_COLORS[race] }
}

/** Returns the model of `type`. A type without its own, such as a critter, gets a generic unit or building. */
export const getUnitModel = memoizeByObject((type: UnitType): UnitModel => {
  const candidateNames = [
    hasTrait(type, 'flyer') && `${type.label} (flyer)`,
    type.label,
    getBaseLabel(type),
    MODEL_ALIASES.find(([pattern]) => pattern.test(type.label))?.[1],
    ...(['mineral', 'geyser', 'building'] as const).filter((trait) => hasTrait(type, trait)),
  ]
  const modelName = candidateNames.find((name) => name && RACES_BY_MODEL_NAME.has(name)) || 'unit'
  return modelsByName.getOrInsertComputed(modelName, buildModel)
})

export const isEmissive = (material: Material): boolean => material === 'glow' || material === 'fire'
