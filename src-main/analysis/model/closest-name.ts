/** A name may differ by one edit for this many of its characters. */
const CHARACTERS_PER_EDIT = 3

/** Returns the optimal string alignment distance: insertions, deletions, substitutions and adjacent transpositions. */
function computeEditDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)]
  for (let row = 1; row <= a.length; row++) {
    rows[row] = [row]
    for (let column = 1; column <= b.length; column++) {
      const isTransposed = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1]
      rows[row][column] = Math.min(
        rows[row - 1][column] + 1,
        rows[row][column - 1] + 1,
        rows[row - 1][column - 1] + (a[row - 1] === b[column - 1] ? 0 : 1),
        isTransposed ? rows[row - 2][column - 2] + 1 : Infinity,
      )
    }
  }
  return rows[a.length][b.length]
}

/** Returns the first of `names` with the least edit distance to `input`, or undefined if none is a likely typo. */
export function findClosestName(input: string, names: Iterable<string>): string | undefined {
  let closestName: string | undefined
  let minDistance = Infinity
  for (const name of names) {
    const maxDistance = Math.min(minDistance - 1, Math.floor(name.length / CHARACTERS_PER_EDIT))
    if (Math.abs(name.length - input.length) > maxDistance) continue
    const distance = computeEditDistance(input, name)
    if (distance <= maxDistance) [closestName, minDistance] = [name, distance]
  }
  return closestName
}
