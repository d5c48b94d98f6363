import Circle from '@lucide/svelte/icons/circle'
import MousePointer from '@lucide/svelte/icons/mouse-pointer-2'
import MoveUpRight from '@lucide/svelte/icons/move-up-right'
import Pencil from '@lucide/svelte/icons/pencil'
import Type from '@lucide/svelte/icons/type'
import Waypoints from '@lucide/svelte/icons/waypoints'
import type { Note } from '../../src-preload/contract/index.ts'
import { formatText } from '../ui/format-text.ts'

export const NOTE_TOOLS = {
  select: { name: formatText('notes.select'), keys: 'V', icon: MousePointer },
  route: { name: formatText('label.route'), keys: 'Shift+D', icon: Waypoints },
  arrow: { name: formatText('notes.arrow'), keys: 'Shift+A', icon: MoveUpRight },
  circle: { name: formatText('notes.circle'), keys: 'Shift+C', icon: Circle },
  stroke: { name: formatText('notes.freehand'), keys: 'Shift+F', icon: Pencil },
  text: { name: formatText('notes.text'), keys: 'Shift+T', icon: Type },
}

export type NoteTool = keyof typeof NOTE_TOOLS

/** Based on the Okabe-Ito colorblind-safe palette, lightened for contrast on dark terrain. */
export const NOTE_COLORS = {
  Yellow: '#ffe14d',
  Blue: '#56b4ff',
  Orange: '#ff9d2e',
  Pink: '#f29bd4',
  Green: '#4fe0c4',
  White: '#ffffff',
}

export const getNoteName = ({ text, kind }: Note): string => text.trim() || NOTE_TOOLS[kind].name

/** Returns the empty string for a note that is not a reply. */
export function getReplyLabel({ reply, replyTo }: Note): string {
  if (reply) {
    const { author, revisionOf } = reply
    return formatText('lessons.replyLabel', { isEdit: revisionOf !== null, hasAuthor: author !== '', author })
  }
  if (!replyTo) return ''
  return formatText('lessons.ownReplyLabel', { hasRecipient: Boolean(replyTo.author), recipient: replyTo.author ?? '' })
}
