// Builds each system's documented directory layout, with the environment variables that the system sets.
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createNumberedReplay, startService, writeFiles } from '../support/service.ts'

const STARCRAFT = 'StarCraft/Maps/Replays'
const STARCRAFT2 = 'StarCraft II/Accounts/10203040/2-S2-1-567890/Replays'
const SECOND_REGION = 'StarCraft II/Accounts/10203040/3-S2-1-111/Replays'
const BLIZZARD = 'Users/김 [KT]/Library/Application Support/Blizzard'

test.each([
  {
    system: 'Windows',
    documents: 'Users/김 [KT]/Documents',
    expected: [STARCRAFT, STARCRAFT2, SECOND_REGION].map((path) => `Users/김 [KT]/Documents/${path}`),
  },
  {
    system: 'Windows with a translated Documents directory under OneDrive',
    documents: 'Users/김 [KT]/OneDrive/문서',
    expected: [`Users/김 [KT]/OneDrive/문서/${STARCRAFT}`],
  },
  {
    system: 'Windows in the browser host, with OneDrive and an old installation',
    expected: [`Users/김 [KT]/OneDrive/Documents/${STARCRAFT2}`, `Program Files (x86)/${STARCRAFT}`],
  },
  {
    system: 'macOS',
    documents: 'Users/김 [KT]/Documents',
    expected: [STARCRAFT, STARCRAFT2].map((path) => `${BLIZZARD}/${path}`),
  },
])('the replay directories of $system are suggested, and can be imported', async ({ documents, expected }) => {
  const root = writeFiles({
    ...Object.fromEntries(expected.map((path) => [`${path}/AutoSave/game.rep`, createNumberedReplay(1)])),
    'Users/김 [KT]/Documents/StarCraft II/Accounts/10203040/Hotkeys/mine.SC2Hotkeys': '',
  })
  onTestFinished(() => void vi.unstubAllEnvs())
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, join(root, 'Users/김 [KT]'))
  vi.stubEnv('OneDrive', join(root, 'Users/김 [KT]/OneDrive'))
  vi.stubEnv('ProgramFiles(x86)', join(root, 'Program Files (x86)'))
  const { client } = await startService({ documentsDirectory: documents && join(root, documents) })

  const { suggestedDirectories } = await client.getLibraryOverview()
  expect(suggestedDirectories).toEqual(expected.map((path) => join(root, path)))
  const [path, ...otherPaths] = suggestedDirectories
  expect(await client.importDirectory({ path, watch: true, task: 'import' })).toMatchObject({ added: 1 })
  expect(await client.getLibraryOverview()).toMatchObject({
    watchedDirectories: [path],
    suggestedDirectories: otherPaths,
  })
})
