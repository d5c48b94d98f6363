import { deserialize, serialize } from 'node:v8'
import type { Library } from '../../library/library.ts'

/** Treats an entry that cannot be deserialized, such as one written by a newer Node, as a cache miss. */
function deserializeCached(bytes: Uint8Array | null): unknown {
  try {
    return bytes ? deserialize(bytes) : undefined
  } catch {
    return undefined
  }
}

/**
 * Returns the analysis cache's value for `key`. On a miss, calls `compute` and caches the result if `shouldCache`
 * accepts it.
 */
export async function computeWithLibraryCache<Result>(
  library: Library,
  key: string,
  compute: () => Promise<Result>,
  shouldCache: (result: Result) => boolean = () => true,
): Promise<Result> {
  const cachedResult = deserializeCached(library.cache.get(key))
  if (cachedResult !== undefined) return cachedResult as Result
  const result = await compute()
  if (shouldCache(result)) library.tryWrite(() => library.cache.put(key, serialize(result)))
  return result
}
