import type { LessonImportSummary } from '../../src-preload/contract/index.ts'
import { formatText } from '../ui/format-text.ts'

const SUMMARY_KEY_BY_NOUN = { game: 'games', note: 'notes', lesson: 'lessons' } as const

/** Describes the total of `summaries`, one for each imported lesson file. Replies are listed first. */
export function describeLessonImport(summaries: readonly LessonImportSummary[]): string {
  const formatSentence = (mergeResult: keyof LessonImportSummary['notes']): string[] => {
    const parts = Object.entries(SUMMARY_KEY_BY_NOUN).flatMap(([noun, key]) => {
      const count = summaries.reduce((sum, summary) => sum + summary[key][mergeResult], 0)
      return count > 0 ? formatText('lessonPanel.itemCount', { count, noun }) : []
    })
    return parts.length > 0 ? [formatText('lessonPanel.importResult', { mergeResult, items: parts })] : []
  }
  const replies = summaries.flatMap(({ replies }) => replies)
  const authors = [...new Set(replies.flatMap(({ author }) => author || []))]
  const answerCount = summaries.flatMap(({ drillAnswers }) => drillAnswers).length
  const sentences = [
    ...(replies.length > 0
      ? [formatText('lessons.newReplies', { count: replies.length, hasAuthors: authors.length > 0, authors })]
      : []),
    ...(answerCount > 0 ? [formatText('drill.newAnswers', { count: answerCount })] : []),
    ...formatSentence('added'),
    ...formatSentence('updated'),
    ...formatSentence('conflicting'),
  ]
  return sentences.join(' ') || formatText('lessonPanel.nothingNew')
}
