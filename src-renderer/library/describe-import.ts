import type { ImportReport } from '../../src-preload/contract/index.ts'
import { formatText } from '../ui/format-text.ts'

export function describeImport({ added, duplicates, failures, cancelled }: ImportReport): string {
  if (!cancelled && added + duplicates + failures.length === 0) return formatText('libraryPane.nothingToImport')
  return formatText('libraryPane.importSummary', { cancelled, added, duplicates })
}
