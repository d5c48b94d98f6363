/** Compares a terrain analysis with `expected`, BWEM's output for the same map. */
export function compareWithBwem({ walkable, altitude, areaId, areas, chokes, bases }, expected) {
  let [walkableErrors, altitudeError, areaCellCount] = [0, 0, 0]
  const overlapCounts = areas.map(() => new Uint32Array(expected.areas.length + 1))
  for (let cell = 0; cell < areaId.length; cell++) {
    walkableErrors += walkable[cell] !== expected.walkable.charCodeAt(cell) - 48
    altitudeError = Math.max(altitudeError, Math.abs(altitude[cell] - expected.altitude[cell]))
    areaCellCount += expected.areaId[cell] > 0
    if (expected.areaId[cell] > 0 && areaId[cell] > 0) overlapCounts[areaId[cell] - 1][expected.areaId[cell]]++
  }
  // Two areas match if each is the other's largest overlap, so a split or a merge counts only partially.
  const matchedCellCount = overlapCounts.reduce((sum, row) => {
    const bestColumn = row.indexOf(Math.max(...row))
    return overlapCounts.every((otherRow) => otherRow[bestColumn] <= row[bestColumn]) ? sum + row[bestColumn] : sum
  }, 0)
  const getTileKeys = (baseList) => baseList.map(({ tile }) => tile.join())
  return {
    walkableErrors,
    altitudeError,
    matchingCells: matchedCellCount / areaCellCount,
    extraAreas: areas.length - expected.areas.length,
    extraChokes: chokes.length - expected.chokes.length,
    mismatchedBases: [...new Set(getTileKeys(bases)).symmetricDifference(new Set(getTileKeys(expected.bases)))],
  }
}
