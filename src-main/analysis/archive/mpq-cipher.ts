// The MPQ string hash and stream cipher. Both use one table of pseudo-random 32-bit words (the crypt table).

let cachedCryptTable: Int32Array | undefined

function buildCryptTable(): Int32Array {
  const table = new Int32Array(0x500)
  let seed = 0x100001
  const generateUint16 = (): number => (seed = (seed * 125 + 3) % 0x2aaaab) & 0xffff
  for (let column = 0; column < 0x100; column++) {
    for (let index = column; index < table.length; index += 0x100)
      table[index] = (generateUint16() << 16) | generateUint16()
  }
  return table
}

const HASH_TYPE_OFFSETS = { position: 0, checkA: 0x100, checkB: 0x200, key: 0x300 }

/**
 * Hashes `name` case-insensitively. `hashType` selects the hash table position, one of the two name checks, or the
 * cipher key.
 */
export function hashName(name: string, hashType: keyof typeof HASH_TYPE_OFFSETS): number {
  const table = (cachedCryptTable ??= buildCryptTable())
  let hash = 0x7fed7fed
  let seed = 0xeeeeeeee | 0
  for (const character of name.toUpperCase()) {
    const charCode = character.charCodeAt(0)
    hash = table[HASH_TYPE_OFFSETS[hashType] + charCode] ^ (hash + seed)
    seed = (charCode + hash + seed * 33 + 3) | 0
  }
  return hash
}

/** Returns an encrypted or decrypted copy of `bytes`. The trailing `bytes.length % 4` bytes are never encrypted. */
export function applyCipher(bytes: Uint8Array, key: number, direction: 'decipher' | 'encipher'): Uint8Array {
  const table = (cachedCryptTable ??= buildCryptTable())
  const output = new Uint8Array(bytes)
  const view = new DataView(output.buffer)
  let seed = 0xeeeeeeee | 0
  for (let offset = 0; offset + 4 <= output.length; offset += 4) {
    seed = (seed + table[0x400 + (key & 0xff)]) | 0
    const inputWord = view.getInt32(offset, true)
    const outputWord = inputWord ^ (key + seed)
    view.setInt32(offset, outputWord, true)
    key = ((~key << 21) + 0x11111111) | (key >>> 11)
    seed = ((direction === 'decipher' ? outputWord : inputWord) + seed * 33 + 3) | 0
  }
  return output
}
