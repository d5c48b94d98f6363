// What the observer panel shows of one player at one time, in the window and in a video.
import {
  findSampleIndex,
  isInRange,
  type Economy,
  type PlayerEconomy,
  type ProductionItem,
  type SeriesName,
} from '../analysis/economy/economy.ts'
import type { Frame } from '../analysis/grid/coordinates.ts'
import { memoizeByObject } from '../analysis/memoize-by-object.ts'
import { createMessage, type Message } from '../analysis/model/message.ts'
import type { GameRules, Research, UnitType } from '../analysis/model/rules.ts'
import { hasTrait, isArmy } from '../analysis/model/unit-types.ts'
import { getUnitValue } from '../analysis/model/unit-value.ts'

interface ObserverFigure {
  readonly text: string
  /** Secondary to `text`: an income or a limit. */
  readonly detail?: string
  readonly isWarning?: boolean
}

interface ProductionGroup {
  readonly key: string
  /** For research, the unit that it improves, or else the building that researches it. */
  readonly icon: UnitType
  readonly name: Message
  readonly isResearch: boolean
  readonly count: number
  /** From 0 to 1, of the item that finishes first. */
  readonly progress: number
}

export interface ObserverRow {
  /** In the order of `OBSERVER_COLUMNS`. */
  readonly figures: readonly ObserverFigure[]
  readonly production: readonly ProductionGroup[]
  /** The attack and armor levels of each class of units that has any, with a typical unit of the class. */
  readonly levels: readonly { readonly icon: UnitType; readonly attack: number; readonly armor: number }[]
  /** The finished research that `levels` does not show. */
  readonly research: readonly Message[]
}

export const OBSERVER_COLUMNS: readonly Message[] = [
  createMessage('observer.minerals'),
  createMessage('observer.gas'),
  createMessage('observer.supply'),
  createMessage('observer.workers'),
  createMessage('observer.army'),
  createMessage('observer.lost'),
]

const findResearch = (rules: GameRules, { kind, id }: ProductionItem): Research | undefined =>
  (kind === 'upgrade' ? rules.upgrades : kind === 'tech' ? rules.techs : []).find((research) => research.id === id)

/** Memoizes by an object and a small index. A result keeps its identity, so the window does not format it again. */
function memoizeByIndex<Key extends object, Result>(
  compute: (key: Key, index: number) => Result,
): (key: Key, index: number) => Result {
  const getResults = memoizeByObject<Key, Result[]>(() => [])
  return (key, index) => (getResults(key)[index] ??= compute(key, index))
}

const describeResearch = memoizeByIndex(({ name, levels }: Research, level) =>
  createMessage('observer.research', {
    name: { unit: name.replaceAll('_', ' ') },
    level: levels.length > 1 ? level : 0,
  }),
)

const describeUnitCount = memoizeByIndex(({ label }: UnitType, count) =>
  createMessage('observer.unitCount', { units: { unit: label, count } }),
)

/** Maps each research to the cheapest army unit that it improves, preferring one that can attack. */
const getTypicalUnits = memoizeByObject((rules: GameRules) => {
  const getRank = (type: UnitType): number =>
    (type.groundWeapon || type.airWeapon ? 0 : 1e4) + (getUnitValue({ rules }, type) || 1e3)
  const findTypicalUnit = ({ effects }: Research): UnitType | undefined =>
    effects
      .flatMap(({ types }) => types.map((id) => rules.units[id]))
      .filter((type) => isArmy(type) && hasTrait(type, 'playable') && !hasTrait(type, 'suicide'))
      .toSorted((a, b) => getRank(a) - getRank(b))
      .at(0)
  return new Map([...rules.upgrades, ...rules.techs].map((research) => [research, findTypicalUnit(research)]))
})

function groupProduction(rules: GameRules, { production }: PlayerEconomy, frame: Frame): ProductionGroup[] {
  const activeItems = production.filter((item) => isInRange(item, frame))
  return [...Map.groupBy(activeItems, ({ kind, id }) => `${kind} ${id}`)]
    .flatMap(([key, items]) => {
      const item = items.reduce((a, b) => (b.endFrame < a.endFrame ? b : a))
      const research = findResearch(rules, item)
      const isResearch = item.kind === 'upgrade' || item.kind === 'tech'
      const icon = isResearch
        ? research && (getTypicalUnits(rules).get(research) ?? rules.units[research.at ?? -1])
        : rules.units[item.id]
      if (!icon) return []
      const name = research ? describeResearch(research, item.level) : describeUnitCount(icon, items.length)
      const progress = (frame - item.frame) / (item.endFrame - item.frame)
      return { key, icon, name, isResearch, count: items.length, progress }
    })
    .sort(
      (a, b) =>
        +a.isResearch - +b.isResearch ||
        +hasTrait(a.icon, 'building') - +hasTrait(b.icon, 'building') ||
        a.icon.id - b.icon.id,
    )
}

type Upgrades = Pick<ObserverRow, 'levels' | 'research'>

function summarizeUpgrades(rules: GameRules, finishedItems: readonly ProductionItem[]): Upgrades {
  const finishedLevels = new Map<Research, number>()
  for (const item of finishedItems) {
    const research = findResearch(rules, item)
    if (research) finishedLevels.set(research, item.level)
  }
  const shownResearch = new Set<Research>()
  const hasUpgradeEffect = (research: Research, stat: string, type?: UnitType): boolean =>
    research.levels.length > 1 &&
    research.effects.some((effect) => effect.stat === stat && (!type || effect.types.includes(type.id)))
  const levels = rules.upgrades.flatMap((weapons) => {
    const icon = hasUpgradeEffect(weapons, 'weaponLevel') && getTypicalUnits(rules).get(weapons)
    if (!icon) return []
    const armor = [...finishedLevels.keys()].find((research) => hasUpgradeEffect(research, 'armor', icon))
    // An armor upgrade that two classes share shows only the first of them, until the other has an attack upgrade.
    if (!finishedLevels.has(weapons) && (!armor || shownResearch.has(armor))) return []
    shownResearch.add(weapons).add(armor ?? weapons)
    return { icon, attack: finishedLevels.get(weapons) ?? 0, armor: (armor && finishedLevels.get(armor)) ?? 0 }
  })
  const research = [...finishedLevels].flatMap(([research, level]) =>
    shownResearch.has(research) ? [] : describeResearch(research, level),
  )
  return { levels, research }
}

/** `summaries` is indexed by the number of finished items. */
const getUpgradeCache = memoizeByObject(({ production }: PlayerEconomy) => ({
  items: production.filter(({ kind }) => kind === 'upgrade' || kind === 'tech'),
  summaries: [] as Upgrades[],
}))

function listUpgrades(rules: GameRules, player: PlayerEconomy, frame: Frame): Upgrades {
  const { items, summaries } = getUpgradeCache(player)
  const finishedItems = items.filter(({ endFrame }) => endFrame <= frame)
  return (summaries[finishedItems.length] ??= summarizeUpgrades(rules, finishedItems))
}

export function createObserverRow(
  rules: GameRules,
  economy: Economy,
  player: PlayerEconomy,
  frame: Frame,
): ObserverRow {
  const index = findSampleIndex(economy, frame)
  const formatValue = (name: Exclude<SeriesName, 'idleWorkers'>): string =>
    String(Math.round(player.series[name].values[index]))
  return {
    figures: [
      { text: formatValue('minerals'), detail: `+${formatValue('mineralIncome')}` },
      { text: formatValue('gas'), detail: `+${formatValue('gasIncome')}` },
      {
        text: formatValue('supplyUsed'),
        detail: `/${formatValue('supplyCap')}`,
        isWarning: player.supplyBlocks.some((block) => isInRange(block, frame)),
      },
      { text: formatValue('workers') },
      { text: formatValue('armyValue') },
      { text: formatValue('valueLost') },
    ],
    production: groupProduction(rules, player, frame),
    ...listUpgrades(rules, player, frame),
  }
}
