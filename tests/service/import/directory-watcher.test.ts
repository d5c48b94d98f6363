import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createNumberedReplay, startService, createTemporaryDirectory, writeFiles } from '../../support/service.ts'
import { createCp949Zip, encodeCp949 } from '../../support/zip.ts'

async function listPlayerNames(client) {
  const { entries } = await client.searchLibrary({ filter: {}, offset: 0, limit: 99 })
  return entries.map(({ info }) => info.players[0].name).sort()
}

const listFailedNames = async (client) =>
  (await client.getLibraryOverview()).watchFailures.map(({ path }) => basename(path))

async function startWatching(directory = createTemporaryDirectory()) {
  const started = await startService()
  await started.client.importDirectory({ path: directory, watch: true, task: 'import' })
  return { ...started, directory }
}

test('a replay that is written slowly, and under two names, is imported once', async () => {
  const { client, service, receivedEvents, directory } = await startWatching()
  const bytes = createNumberedReplay(1)
  // Freezes the watcher's clock, so that a pause on a loaded machine is not mistaken for the end of the write.
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  for (let offset = 0; offset < bytes.length; offset += 100) {
    appendFileSync(join(directory, 'LastReplay.rep'), bytes.subarray(offset, offset + 100))
    await setTimeout(50)
  }
  vi.useRealTimers()
  writeFiles({ 'AutoSave/새 폴더/[SB] game.rep': bytes, 'notes.txt': 'not a replay' }, directory)
  for (const name of ['LastReplay.rep', 'AutoSave/새 폴더/[SB] game.rep'])
    await expect.poll(() => service.library.seenFiles.findLastReplayId(join(directory, name))).toBeDefined()
  expect(await listPlayerNames(client)).toEqual(['Player 1'])
  writeFiles(
    { 'LastReplay.rep': createNumberedReplay(2), 'AutoSave/새 폴더/next.rep': createNumberedReplay(3) },
    directory,
  )
  await expect.poll(() => listPlayerNames(client)).toEqual(['Player 1', 'Player 2', 'Player 3'])
  expect(receivedEvents.reportError).toEqual([])
})

test('a file whose writer stalls is reported until it is complete and imported', async () => {
  const { client, directory } = await startWatching()
  const bytes = createNumberedReplay(1)
  appendFileSync(join(directory, 'slow.rep'), bytes.subarray(0, 300))
  await expect.poll(() => listFailedNames(client)).toEqual(['slow.rep'])
  appendFileSync(join(directory, 'slow.rep'), bytes.subarray(300))
  await expect.poll(() => listPlayerNames(client)).toEqual(['Player 1'])
  await expect.poll(() => listFailedNames(client)).toEqual([])
})

test('every unreadable file is reported, until it is deleted or its directory is no longer watched', async () => {
  const { client, directory } = await startWatching()
  const names = Array.from({ length: 6 }, (_, index) => `bad ${index}.rep`)
  writeFiles(Object.fromEntries(names.map((name) => [name, 'text'])), directory)
  const listSortedNames = async () => (await listFailedNames(client)).sort()
  await expect.poll(listSortedNames).toEqual(names)
  rmSync(join(directory, names[0]))
  await expect.poll(listSortedNames).toEqual(names.slice(1))
  await client.declineDirectory({ path: directory })
  expect(await listFailedNames(client)).toEqual([])
})

test('a removed replay or lesson does not return when its file is renamed', async () => {
  const { client, service, directory } = await startWatching(writeFiles({ 'a.rep': createNumberedReplay(1) }))
  const lessonFile = readFileSync(join(import.meta.dirname, '../../library/version-1/lesson.highground'))
  writeFiles(
    { 'a.highground': lessonFile, 'pack.zip': createCp949Zip({ '경기.rep': createNumberedReplay(2) }) },
    directory,
  )
  const waitForFile = (name) =>
    expect.poll(() => service.library.seenFiles.findLastReplayId(join(directory, name))).toBeDefined()
  await Promise.all(['a.highground', 'pack.zip/경기.rep'].map(waitForFile))
  const { entries } = await client.searchLibrary({ filter: {}, offset: 0, limit: 9 })
  expect(entries).toHaveLength(3)
  for (const { id } of entries) await client.removeReplay({ id })

  for (const name of ['a.rep', 'a.highground', 'pack.zip'])
    renameSync(join(directory, name), join(directory, `new ${name}`))
  await Promise.all(['new a.rep', 'new a.highground', 'new pack.zip/경기.rep'].map(waitForFile))
  expect(await listPlayerNames(client)).toEqual([])
})

test.runIf(process.platform === 'linux')('files whose paths are not UTF-8 are imported as they appear', async () => {
  const { client, directory } = await startWatching()
  const toSystemPath = (name) => Buffer.concat([Buffer.from(`${directory}/`), encodeCp949(name)])
  mkdirSync(toSystemPath('프로리그'))
  writeFileSync(toSystemPath('결승.rep'), createNumberedReplay(1))
  await expect.poll(() => listPlayerNames(client)).toEqual(['Player 1'])
  writeFileSync(toSystemPath('프로리그/game.rep'), createNumberedReplay(2))
  await expect.poll(() => listPlayerNames(client)).toEqual(['Player 1', 'Player 2'])
})

test('a complete replay replaces its parseable prefix, and inherits its tags', async () => {
  const { client, service, directory } = await startWatching()
  const bytes = createNumberedReplay(1)
  const lastSectionOffset = bytes.lastIndexOf('LMTS')
  appendFileSync(join(directory, 'slow.rep'), bytes.subarray(0, lastSectionOffset))
  await expect.poll(() => listPlayerNames(client)).toEqual(['Player 1'])
  const { replays } = service.library
  const listEntries = () => replays.search({}, 0, 9).entries
  await client.setTags({ id: listEntries()[0].id, tags: ['kept'] })
  appendFileSync(join(directory, 'slow.rep'), bytes.subarray(lastSectionOffset))
  const getSizesAndTags = () => listEntries().map(({ id, tags }) => [replays.getBytes(id).length, tags])
  await expect.poll(getSizesAndTags).toEqual([[bytes.length, ['kept']]])
})

test('files added while the app was closed are imported at startup, and removed replays are not imported again', async () => {
  const firstRun = await startWatching(writeFiles({ 'old.rep': createNumberedReplay(1) }))
  const { entries } = await firstRun.client.searchLibrary({ filter: {}, offset: 0, limit: 1 })
  await firstRun.client.removeReplay({ id: entries[0].id })
  await firstRun.service.close()
  writeFiles({ 'new.rep': createNumberedReplay(2) }, firstRun.directory)
  const { client } = await startService({ libraryDirectory: firstRun.libraryDirectory })
  await expect.poll(() => listPlayerNames(client)).toEqual(['Player 2'])
})

test('default replay directories are suggested until the user decides, and are not imported automatically', async () => {
  const documentsDirectory = writeFiles({
    'StarCraft/Maps/Replays/game.rep': createNumberedReplay(1),
    'StarCraft II/Accounts/123/1-S2-1-456/Replays/Multiplayer/game.SC2Replay': '',
  })
  const { client } = await startService({ documentsDirectory })
  const getSuggestedDirectories = async () =>
    (await client.getLibraryOverview()).suggestedDirectories.filter((directory) =>
      directory.startsWith(documentsDirectory),
    )
  const directories = ['StarCraft/Maps/Replays', 'StarCraft II/Accounts/123/1-S2-1-456/Replays'].map((directory) =>
    join(documentsDirectory, directory),
  )
  expect(await getSuggestedDirectories()).toEqual(directories)
  await client.declineDirectory({ path: directories[0] })
  expect([await getSuggestedDirectories(), await listPlayerNames(client)]).toEqual([[directories[1]], []])
})
