/** A request has fewer than 10 levels. `JSON.stringify` and other recursive code overflow the stack at a few thousand. */
const MAX_JSON_DEPTH = 64

function isNestedDeeper(value: unknown, maxDepth: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (maxDepth === 0) return true
  for (const item of Array.isArray(value) ? value : Object.values(value))
    if (isNestedDeeper(item, maxDepth - 1)) return true
  return false
}

/** Like `JSON.parse`, but also throws a `SyntaxError` if the value has more than `MAX_JSON_DEPTH` levels. */
export function parseJsonLine(line: string): unknown {
  const value: unknown = JSON.parse(line)
  if (isNestedDeeper(value, MAX_JSON_DEPTH))
    throw new SyntaxError(`its nesting exceeds the limit of ${MAX_JSON_DEPTH} levels`)
  return value
}
