// Generates resources/character-frequencies.json from the Korean and Chinese word counts of hermitdave/FrequencyWords.
// usage: npm run derive:characters -- ko_50k.txt zh_cn_50k.txt
import { readFileSync, writeFileSync } from 'node:fs'

/**
 * Returns the characters that match `pattern`, grouped by their information in whole bits. A word weighs the square root
 * of its count, because names use rare words more than speech does.
 */
function groupByInformation(path: string, pattern: RegExp): Record<string, string> {
  const weights = new Map<string, number>()
  for (const line of readFileSync(path, 'utf8').trim().split('\n')) {
    const [word, count] = line.split(' ')
    for (const character of word.match(pattern) ?? [])
      weights.set(character, (weights.get(character) ?? 0) + Math.sqrt(Number(count)))
  }
  const totalWeight = weights.values().reduce((sum, weight) => sum + weight)
  const groups = Map.groupBy(weights, ([, weight]) => Math.round(Math.log2(totalWeight / weight)))
  return Object.fromEntries([...groups].map(([bits, group]) => [bits, group.map(([character]) => character).join('')]))
}

const [koreanPath, chinesePath] = process.argv.slice(2)
const table = {
  korean: groupByInformation(koreanPath, /[가-힣]/g),
  chinese: groupByInformation(chinesePath, /[一-鿿]/g),
}
writeFileSync(
  new URL('../resources/character-frequencies.json', import.meta.url),
  `${JSON.stringify(table, null, 2)}\n`,
)
