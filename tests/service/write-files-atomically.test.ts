import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFilesAtomically } from '../../src-main/service/write-files-atomically.ts'
import { writeFiles } from '../support/service.ts'

test.each(['plain/below', 'folder'])(
  'when %s cannot be written, no file changes and no temporary file remains',
  (unwritablePath) => {
    const directory = writeFiles({ old: 'old', plain: '', 'folder/inside': '' })
    const files = ['old', 'new', unwritablePath].map((name) => ({ path: join(directory, name), content: 'new' }))
    expect(() => writeFilesAtomically(files)).toThrow(`${join(directory, unwritablePath)} cannot be written`)
    expect(readdirSync(directory).sort()).toEqual(['folder', 'old', 'plain'])
    expect(readFileSync(join(directory, 'old'), 'utf8')).toBe('old')
  },
)
