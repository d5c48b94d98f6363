/** Returns the invariants that `tracks` violates, or an empty array if it is valid. */
export function findInvariantViolations(tracks, map) {
  const violations = new Set()
  const { count, firstKey, keyFrame, keyX, keyY, death } = tracks
  for (let unit = 0; unit < count; unit++) {
    if (firstKey[unit] === firstKey[unit + 1]) violations.add('unit has no keyframes')
    if (death[unit] <= keyFrame[firstKey[unit]]) violations.add('death frame is not after the first keyframe')
    for (let key = firstKey[unit]; key < firstKey[unit + 1]; key++) {
      if (keyX[key] > map.width * 32 || keyY[key] > map.height * 32) violations.add('position is outside the map')
      if (keyFrame[key] < 0 || keyFrame[key] > tracks.frames + 1)
        violations.add('keyframe is outside the frame range of the game')
      if (key > firstKey[unit] && keyFrame[key] <= keyFrame[key - 1])
        violations.add('keyframes are not in increasing frame order')
    }
  }
  return [...violations]
}
