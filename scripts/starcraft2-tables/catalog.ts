import { hash } from 'node:crypto'
import { parse, type TNode } from 'txml/txml'
import type { Expansion } from '../../src-main/analysis/games/starcraft2/expansion.ts'
import type { GameDataRevision } from './game-data.ts'

/** Maps each id to all of its entries, with inherited entries first. */
export type Catalog = ReadonlyMap<string, TNode[]>

const listMods = (...names: string[]): string[] => names.map((name) => `mods/${name}.sc2mod`)

/** The data layers of a ladder game. Later layers override earlier ones. */
const MULTIPLAYER_LAYERS: Readonly<Record<Expansion, readonly string[]>> = {
  'Wings of Liberty': listMods('core', 'liberty', 'libertymulti'),
  'Heart of the Swarm': listMods('core', 'liberty', 'swarm', 'swarmmulti'),
  'Legacy of the Void': listMods('core', 'liberty', 'swarm', 'void', 'voidmulti'),
}

/** Ladder maps use scenery from the campaigns, but the multiplayer values take precedence. */
export const SCENERY_LAYERS = MULTIPLAYER_LAYERS['Legacy of the Void'].toSpliced(
  1,
  0,
  ...['liberty', 'swarm', 'void'].map((name) => `campaigns/${name}.sc2campaign`),
)

export const filterElements = (nodes: readonly (TNode | string)[], tagName?: string): TNode[] =>
  nodes.filter((node): node is TNode => typeof node !== 'string' && (!tagName || node.tagName === tagName))

export const listChildren = (nodes: readonly TNode[], name: string): TNode[] =>
  nodes.flatMap(({ children }) => filterElements(children, name))

/**
 * Returns field `name`, which may be an attribute or a child element with a `value`. The last definition takes
 * precedence.
 */
export function getFieldValue(nodes: readonly TNode[], name: string, index?: string): string | undefined {
  for (const node of nodes.toReversed()) {
    const child = filterElements(node.children, name).findLast(
      ({ attributes }) => (attributes.index ?? '0') === (index ?? '0'),
    )
    const value = child?.attributes.value ?? (index ? undefined : node.attributes[name])
    if (value !== undefined && value !== null) return value
  }
}

export const getNumber = (nodes: readonly TNode[], name: string, defaultValue = 0, index?: string): number =>
  Number(getFieldValue(nodes, name, index) ?? defaultValue)

/**
 * Merges array field `name` over `nodes`, and returns the definitions of each element by its index. An element without
 * an index is appended.
 */
export function getArrayField(nodes: readonly TNode[], name: string): Map<string, TNode[]> {
  const elements = new Map<string, TNode[]>()
  for (const child of listChildren(nodes, name)) {
    const index = child.attributes.index ?? String(Math.max(-1, ...elements.keys().map(Number).filter(isFinite)) + 1)
    if (child.attributes.removed === '1') elements.delete(index)
    else elements.set(index, [...(elements.get(index) ?? []), child])
  }
  return elements
}

/** Returns the non-zero values of array field `name`, such as `AttributeBonus`, by index. */
export function getNumberRecord(nodes: readonly TNode[], name: string): Record<string, number> {
  const entries = [...getArrayField(nodes, name)].map(
    ([index, element]) => [index, getNumber(element, 'value')] as const,
  )
  return Object.fromEntries(entries.filter(([, value]) => value !== 0))
}

/** Lists the ids that array field `name`, such as `WeaponArray`, links to. */
export const listLinks = (nodes: readonly TNode[], name: string): string[] =>
  [...getArrayField(nodes, name).values()].flatMap((element) => getFieldValue(element, 'Link') || [])

/** Most files are the same in consecutive revisions. */
const entriesByHash = new Map<string, TNode[]>()

const parseEntries = (text: string): TNode[] =>
  entriesByHash.getOrInsertComputed(hash('sha1', text), () => {
    const xml = text.slice(Math.max(0, text.indexOf('<Catalog'))).replace(/<\?.*?\?>|<!--.*?-->/gs, '')
    return filterElements(parse(xml, { selfClosingTags: [] }), 'Catalog').flatMap(({ children }) =>
      filterElements(children),
    )
  })

export function readCatalog(revision: GameDataRevision, layers: readonly string[], name: string): Catalog {
  const entries = layers.flatMap((layer) =>
    parseEntries(revision.readText(`${layer}/base.sc2data/GameData/${name}Data.xml`)),
  )
  const entriesById = Map.groupBy(entries, ({ attributes }) => attributes.id ?? '')
  entriesById.delete('')
  const resolveInheritance = (id: string): TNode[] => {
    const nodes = entriesById.get(id) ?? []
    const parent = getFieldValue(nodes, 'parent')
    return parent ? [...resolveInheritance(parent), ...nodes] : nodes
  }
  return new Map([...entriesById.keys()].map((id) => [id, resolveInheritance(id)]))
}

const BALANCE_CATALOG_NAMES = ['Unit', 'Weapon', 'Effect', 'Abil', 'Upgrade', 'Race'] as const
/** The catalogs that hold the numbers of one patch of one expansion. */
export type BalanceCatalogs = Readonly<Record<(typeof BALANCE_CATALOG_NAMES)[number], Catalog>>

export const readBalanceCatalogs = (revision: GameDataRevision, expansion: Expansion): BalanceCatalogs =>
  Object.fromEntries(
    BALANCE_CATALOG_NAMES.map((name) => [name, readCatalog(revision, MULTIPLAYER_LAYERS[expansion], name)]),
  ) as BalanceCatalogs

/** Reads the English display names, by keys such as `Unit/Name/Marine`. */
export function readDisplayNames(revision: GameDataRevision): Map<string, string> {
  const lines = SCENERY_LAYERS.flatMap((layer) =>
    revision.readText(`${layer}/enus.sc2data/LocalizedData/GameStrings.txt`).split(/\r?\n/),
  )
  return new Map(lines.map((line) => line.split('=', 2) as [string, string]))
}
