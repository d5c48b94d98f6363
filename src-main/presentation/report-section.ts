import type { Message } from '../analysis/model/message.ts'

/** A part of a report, which the window and the saved page both render. */
export interface ReportSection {
  readonly heading: Message
  readonly paragraphs: readonly Message[]
  /** The first cell of a row is its header. */
  readonly table?: { readonly columns: readonly Message[]; readonly rows: readonly (readonly Message[])[] }
  /** `url` is a data URL. */
  readonly pictures?: readonly { readonly url: string; readonly description: Message }[]
}

export interface Report {
  readonly title: Message
  readonly paragraphs: readonly Message[]
  readonly sections: readonly ReportSection[]
}
