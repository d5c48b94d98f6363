// Encoders for the two replay encodings: self-describing values and bit-packed records.
import { Buffer } from 'node:buffer'
import {
  parseLayout,
  type Fields,
  type LayoutTerm,
} from '../../src-main/analysis/games/starcraft2/replay/layout-compiler.ts'
import { VALUE_KIND } from '../../src-main/analysis/games/starcraft2/replay/value-reader.ts'

/** An object is encoded as a record, with its keys as field numbers. */
export type EncodableValue =
  number | string | Uint8Array | null | readonly EncodableValue[] | { readonly [field: number]: EncodableValue }

function encodeVarint(value: number): number[] {
  const bytes: number[] = []
  let remainingBits = BigInt(Math.abs(value)) * 2n + BigInt(value < 0)
  for (; remainingBits > 0x7f; remainingBits >>= 7n) bytes.push(Number(remainingBits & 0x7fn) | 0x80)
  return [...bytes, Number(remainingBits)]
}

function encodeValue(value: EncodableValue): number[] {
  if (value === null) return [VALUE_KIND.optional, 0]
  if (typeof value === 'number') return [VALUE_KIND.integer, ...encodeVarint(value)]
  if (typeof value === 'string') return encodeValue(Buffer.from(value))
  if (value instanceof Uint8Array) return [VALUE_KIND.bytes, ...encodeVarint(value.length), ...value]
  if (Array.isArray(value)) return [VALUE_KIND.list, ...encodeVarint(value.length), ...value.flatMap(encodeValue)]
  const fields = Object.entries(value)
  return [
    VALUE_KIND.record,
    ...encodeVarint(fields.length),
    ...fields.flatMap(([fieldNumber, field]) => [...encodeVarint(+fieldNumber), ...encodeValue(field)]),
  ]
}

export const writeValues = (values: readonly EncodableValue[]): Buffer => Buffer.from(values.flatMap(encodeValue))

const listFieldNames = (term: LayoutTerm): string[] => [
  ...(term.kind === 'named' ? [term.name] : []),
  ...('term' in term ? [term.term] : 'terms' in term ? term.terms : []).flatMap(listFieldNames),
]

export class BitWriter {
  readonly #bytes: number[] = []
  #bitInByte = 0

  get bytes(): Buffer {
    return Buffer.from(this.#bytes)
  }

  /** Writes `fields` according to `layout`. All other terms are written as zero, empty or absent. */
  writeRecord(layout: string, fields: Fields): this {
    this.#writeTerm(parseLayout(layout), fields)
    return this
  }

  alignToByte(): void {
    this.#bitInByte = 0
  }

  #writeBits(value: number, bitCount: number): void {
    while (bitCount > 0) {
      if (this.#bitInByte === 0) this.#bytes.push(0)
      const chunkBits = Math.min(bitCount, 8 - this.#bitInByte)
      bitCount -= chunkBits
      this.#bytes[this.#bytes.length - 1] |= (Math.floor(value / 2 ** bitCount) % 2 ** chunkBits) << this.#bitInByte
      this.#bitInByte = (this.#bitInByte + chunkBits) % 8
    }
  }

  #writeTerm(term: LayoutTerm, fields: Fields, value?: Fields[string]): void {
    const countProvidedFields = (child: LayoutTerm): number =>
      listFieldNames(child).filter((name) => fields[name] !== undefined).length
    switch (term.kind) {
      case 'number':
        return this.#writeBits(Number(value ?? 0), term.size)
      case 'named':
        return this.#writeTerm(term.term, fields, fields[term.name])
      case 'sequence':
        return term.terms.forEach((child) => this.#writeTerm(child, fields, value))
      case 'optional':
        this.#writeBits(Math.sign(countProvidedFields(term)), 1)
        return countProvidedFields(term) ? this.#writeTerm(term.term, fields) : undefined
      case 'list': {
        const items = Array.isArray(value) ? value : []
        this.#writeBits(items.length, term.size)
        return items.forEach((item) => this.#writeTerm(term.term, fields, item))
      }
      case 'choice': {
        // For a value, selects the last (widest) alternative. Otherwise selects the first alternative with the most
        // provided fields, never a mask.
        const fieldCounts = term.terms.map((alternative) =>
          alternative.kind === 'named' && alternative.term.kind === 'mask' ? -1 : countProvidedFields(alternative),
        )
        const choiceIndex = value === undefined ? fieldCounts.indexOf(Math.max(...fieldCounts)) : fieldCounts.length - 1
        this.#writeBits(choiceIndex, term.size)
        return this.#writeTerm(term.terms[choiceIndex], fields, value)
      }
      case 'text':
        this.#writeBits(0, term.size)
        return this.alignToByte()
      default:
        throw new Error(`Cannot encode a layout term of kind ${term.kind}`)
    }
  }
}
