// Parser and compiler for the layout syntax of bit-packed records. A layout is a sequence of terms:
//
// - `20`: a 20-bit number
// - `t7`: text with a 7-bit length
// - `b40`: 40 bytes
// - `m9`: a bitmask with a 9-bit length
// - `?T`: a presence bit, then T if it is set
// - `(A B)`: A, then B
// - `[9 A B]`: a 9-bit count, then that many repetitions of A B
// - `<2 A|B C|>`: a 2-bit index, then the alternative at that index
//
// Text and bytes are byte-aligned. `name:T` captures a number, a bitmask (as the indexes of its set bits), text (as its
// start and end byte offsets) or a list (as the last value of each item) in the field `name`. Other terms are skipped.
import { createInputError } from '../../../input-error.ts'
import type { BitReader } from './bit-reader.ts'

export type LayoutTerm =
  | { readonly kind: 'number' | 'text' | 'bytes' | 'mask'; readonly size: number }
  | { readonly kind: 'named'; readonly name: string; readonly term: LayoutTerm }
  | { readonly kind: 'optional'; readonly term: LayoutTerm }
  | { readonly kind: 'sequence'; readonly terms: readonly LayoutTerm[] }
  | { readonly kind: 'list'; readonly size: number; readonly term: LayoutTerm }
  | { readonly kind: 'choice'; readonly size: number; readonly terms: readonly LayoutTerm[] }

type FieldValue = number | number[] | undefined
export type Fields = Record<string, FieldValue>
export type Decoder = (reader: BitReader, fields: Fields) => FieldValue

const KIND_BY_PREFIX = { t: 'text', b: 'bytes', m: 'mask' } as const

export function parseLayout(layout: string): LayoutTerm {
  const tokens = layout.match(/[a-zA-Z]+:|[tbm]?\d+|\S/g) ?? []
  let tokenIndex = 0

  /** Also consumes the token that terminates the sequence. */
  function parseSequence(): LayoutTerm {
    const terms: LayoutTerm[] = []
    while (tokenIndex < tokens.length && !')]|>'.includes(tokens[tokenIndex])) terms.push(parseTerm())
    tokenIndex++
    return terms.length === 1 ? terms[0] : { kind: 'sequence', terms }
  }

  function parseTerm(): LayoutTerm {
    const token = tokens[tokenIndex++]
    if (token.endsWith(':')) return { kind: 'named', name: token.slice(0, -1), term: parseTerm() }
    if (token === '?') return { kind: 'optional', term: parseTerm() }
    if (token === '(') return parseSequence()
    if (token === '[') return { kind: 'list', size: Number(tokens[tokenIndex++]), term: parseSequence() }
    if (token === '<') {
      const size = Number(tokens[tokenIndex++])
      const terms = [parseSequence()]
      while (tokens[tokenIndex - 1] === '|') terms.push(parseSequence())
      return { kind: 'choice', size, terms }
    }
    if (/^\d/.test(token)) return { kind: 'number', size: Number(token) }
    if (/^[tbm]\d/.test(token))
      return { kind: KIND_BY_PREFIX[token[0] as keyof typeof KIND_BY_PREFIX], size: Number(token.slice(1)) }
    throw new Error(`Unexpected token "${token}" in layout "${layout}"`)
  }

  return parseSequence()
}

/**
 * Compiles `term` to a closure, so that decoding an event does not interpret the layout. Numbers are skipped unless
 * `isCaptured`.
 */
export function compileLayout(term: LayoutTerm, isCaptured = false): Decoder {
  switch (term.kind) {
    case 'number': {
      const { size } = term
      return isCaptured ? (reader) => reader.readBits(size) : (reader) => void reader.skipBits(size)
    }
    case 'text':
      return (reader) => {
        const length = reader.readBits(term.size)
        skipBytes(reader, length)
        return isCaptured ? [reader.byteOffset - length, reader.byteOffset] : undefined
      }
    case 'bytes':
      return (reader) => void skipBytes(reader, term.size)
    case 'mask':
      return (reader) => readMask(reader, reader.readBits(term.size))
    case 'named': {
      const { name } = term
      const decode = compileLayout(term.term, true)
      return (reader, fields) => (fields[name] = decode(reader, fields))
    }
    case 'optional': {
      const decode = compileLayout(term.term, isCaptured)
      return (reader, fields) => (reader.readBits(1) ? decode(reader, fields) : undefined)
    }
    case 'sequence': {
      const decoders = term.terms.map((child) => compileLayout(child, isCaptured))
      return (reader, fields) => {
        let lastValue: FieldValue
        for (let index = 0; index < decoders.length; index++) lastValue = decoders[index](reader, fields)
        return lastValue
      }
    }
    case 'list': {
      const decode = compileLayout(term.term, isCaptured)
      return (reader, fields) => {
        const items: number[] = []
        for (let remaining = reader.readBits(term.size); remaining > 0; remaining--)
          items.push(decode(reader, fields) as number)
        return items
      }
    }
    case 'choice': {
      const alternatives = term.terms.map((alternative) => compileLayout(alternative, isCaptured))
      return (reader, fields) => {
        const choice = reader.readBits(term.size)
        const decode = alternatives.at(choice)
        if (!decode) throw createInputError('starcraft2.unknownChoice', { choice, count: alternatives.length })
        return decode(reader, fields)
      }
    }
  }
}

function skipBytes(reader: BitReader, byteCount: number): void {
  reader.alignToByte()
  reader.skipBits(byteCount * 8)
}

/**
 * Returns the indexes of the set bits. A mask is stored as words of up to 32 bits, each holding bytes from its most
 * significant end, with any partial byte last.
 */
function readMask(reader: BitReader, length: number): number[] {
  const setIndexes: number[] = []
  for (let wordStart = 0; wordStart < length; wordStart += 32) {
    const size = Math.min(32, length - wordStart)
    const word = reader.readBits(size)
    for (let bitIndex = 0; bitIndex < size; bitIndex++) {
      const byteShift = Math.max(0, size - 8 - (bitIndex & ~7))
      if ((word >>> (byteShift + (bitIndex & 7))) & 1) setIndexes.push(wordStart + bitIndex)
    }
  }
  return setIndexes
}
