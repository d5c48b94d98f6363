const BOUNDARY_VALUES = [0, 1, 0x7f, 0x80, 0xff, 0x100, 0x2000, 0xffff, 0x7fffffff, 0x80000000, 0xfffffff8, 0xffffffff]

/**
 * Returns a fuzzed copy of `original` with 1 to 4 mutations: a bit flip, a random byte, a 32-bit boundary value, or a
 * moved or spliced range.
 */
export function mutateBytes(original, random) {
  const getRandomInt = (limit) => Math.floor(random() * limit)
  let bytes = Buffer.from(original)
  for (let remainingMutations = 1 + getRandomInt(4); remainingMutations > 0 && bytes.length > 4; remainingMutations--) {
    const [offset, mutationKind] = [getRandomInt(bytes.length - 4), getRandomInt(10)]
    if (mutationKind < 4) bytes[offset] ^= 1 << getRandomInt(8)
    else if (mutationKind < 6) bytes[offset] = getRandomInt(256)
    else if (mutationKind < 8) bytes.writeUInt32LE(BOUNDARY_VALUES[getRandomInt(BOUNDARY_VALUES.length)], offset)
    else if (mutationKind < 9) bytes.copyWithin(offset, getRandomInt(bytes.length), bytes.length)
    else bytes = Buffer.concat([bytes.subarray(0, offset), bytes.subarray(getRandomInt(bytes.length))])
  }
  return bytes
}

const pickItem = (items, random) => items[Math.floor(random() * items.length)]

const JSON_NUMBERS = [0, 1, -1, 0.5, 255, 256, 65_536, 2 ** 31 - 2, 2 ** 32, 2 ** 53, 1e308, -1e308, 5e-324]
const JSON_VALUES = [
  ...[null, true, '', ' ', '0', 'NaN', '__proto__', 'constructor', '\0', '\ud800', '{0}', 'x'.repeat(5000)],
  ...[[], [[]], [null], {}, { length: 2 ** 31 }, { toString: null }, JSON.parse('{"__proto__": {"length": 1}}')],
]

/** Lists each [container, key] pair within `container`. A long list contributes only its first items. */
function listJsonSlots(container) {
  return Object.keys(container)
    .slice(0, Array.isArray(container) ? 12 : undefined)
    .flatMap((key) => [
      [container, key],
      ...(Object(container[key]) === container[key] ? listJsonSlots(container[key]) : []),
    ])
}

/**
 * Returns a fuzzed copy of the JSON value `original` with 1 to 3 mutations: a value is removed, repeated, nested,
 * replaced by a boundary value or by another value of the document, or a number is scaled.
 */
export function mutateJson(original, random) {
  const root = structuredClone(original)
  for (let remainingMutations = 1 + Math.floor(random() ** 2 * 3); remainingMutations > 0; remainingMutations--) {
    const slots = listJsonSlots(root)
    if (slots.length === 0) break
    const [[container, key], [otherContainer, otherKey]] = [pickItem(slots, random), pickItem(slots, random)]
    const [value, choice] = [container[key], random()]
    if (typeof value === 'number' && choice < 0.4) container[key] = pickItem(JSON_NUMBERS, random)
    else if (typeof value === 'number' && choice < 0.7) container[key] = Math.round((value || 1) * 4 * random())
    else if (Array.isArray(value) && choice < 0.3)
      container[key] = Array(value.length < 20 ? 40 : 2)
        .fill(value)
        .flat()
    else if (choice < 0.5) container[key] = structuredClone(otherContainer[otherKey])
    else if (choice < 0.8) container[key] = structuredClone(pickItem([...JSON_VALUES, ...JSON_NUMBERS], random))
    else if (choice < 0.85) container[key] = [value]
    else if (Array.isArray(container)) container.splice(Number(key), 1)
    else Reflect.deleteProperty(container, key)
  }
  return root
}

const TEXT_TOKENS = [...',;|\t"\'\n\r\0 #{}[]:.-@', '\ufeff', '""', '1e999', '1,000', '0x10', '탱크', '9'.repeat(400)]

/** Returns a fuzzed copy of `original` with 1 to 4 mutations: a token is inserted, or a range is removed or repeated. */
export function mutateText(original, random) {
  let text = original
  for (let remainingMutations = 1 + Math.floor(random() * 4); remainingMutations > 0; remainingMutations--) {
    const [start, choice] = [Math.floor(random() * text.length), random()]
    const end = start + Math.floor(random() * 8)
    const token = choice < 0.6 ? pickItem(TEXT_TOKENS, random) : choice < 0.8 ? '' : text.slice(start, end)
    text =
      text.slice(0, start) +
      token.repeat(random() < 0.01 ? Math.floor(200_000 / (token.length + (/[\r\n]/.test(token) ? 100 : 1))) : 1) +
      text.slice(choice < 0.4 ? start : end)
  }
  return text
}

export const formatJsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('')
