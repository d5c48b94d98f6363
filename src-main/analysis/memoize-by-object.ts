/** Memoizes `compute` by the identity of its argument. A result is cached until its key is garbage-collected. */
export function memoizeByObject<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const cache = new WeakMap<Key, Result>()
  return (key) => {
    let result = cache.get(key)
    if (result === undefined) cache.set(key, (result = compute(key)))
    return result
  }
}
