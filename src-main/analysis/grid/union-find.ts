/**
 * Union-find lookup: returns the root of the set containing `item`, where `parent[root] === root`. Applies path halving
 * to `parent`.
 */
export function findRoot(parent: Int32Array | number[], item: number): number {
  while (parent[item] !== item) {
    parent[item] = parent[parent[item]]
    item = parent[item]
  }
  return item
}
