import { expect, test } from 'vitest'
import { RECORDING_FORMAT } from '../../src-main/analysis/model/bot-recording.ts'
import { readRecording } from '../../src-renderer/recording/read-recording.ts'

const LINES = [
  { format: RECORDING_FORMAT, version: 1, game: 'broodwar', map: { name: 'Map', width: 32, height: 32 } },
  { frame: 1, method: 'setState', milliseconds: 1 },
  { frame: 2, method: 'planRoute', milliseconds: 1 },
].map((line) => JSON.stringify(line))

test.each([
  ['no final newline', LINES.join('\n')],
  ['carriage returns', `${LINES.join('\r')}\r`],
  ['blank lines', `${LINES.join('\r\n \r\n')}\n\n`],
])('a recording with %s is read whole', async (_, text) =>
  expect(await readRecording(new Blob([text]))).toMatchObject({ steps: { length: 2 }, isTruncated: false }),
)

test('a recording is read up to a line that is cut short, and refused if that is its first request', async () => {
  const readCutText = (lineCount) => readRecording(new Blob([LINES.slice(0, lineCount).join('\n').slice(0, -3)]))
  expect(await readCutText(3)).toMatchObject({ steps: { length: 1 }, isTruncated: true })
  await expect(readCutText(2)).rejects.toThrow('not a recorded request')
})
