import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync, globSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { Library } from '../../src-main/library/library.ts'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { readNpy } from '../support/npy.ts'
import { getSchemaErrors } from '../support/schemas.ts'
import { createNumberedReplay, createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { hasSharedData, getSharedPath } from '../support/shared-data.ts'

const EXPORT_OPTIONS = '--unit marine --at 8:00 --race terran --against zealot'
const EXAMPLES_DIRECTORY = join(import.meta.dirname, '../../examples')

const runExport = (directory, ...extraArgs) =>
  runCli('export', [SAMPLE_REPLAY_PATH, '--out', directory, '--library', createTemporaryDirectory()], ...extraArgs)
const listFiles = (cwd) => globSync('**/*.*', { cwd }).sort()
const readJson = (directory, path) => JSON.parse(readFileSync(join(directory, path), 'utf8'))

let packDirectory
beforeAll(() => {
  const directory = mkdtempSync(join(tmpdir(), 'highground-pack-'))
  packDirectory = join(directory, 'pack')
  expect(
    runCli('export', [SAMPLE_REPLAY_PATH, '--out', packDirectory, '--library', directory], EXPORT_OPTIONS).stderr,
  ).toBe('')
  return () => rmSync(directory, { recursive: true })
})

test('the manifest lists every file, and every JSON document validates against its schema', () => {
  const { files } = readJson(packDirectory, 'manifest.json')
  const writtenPaths = listFiles(packDirectory).filter((path) => !path.startsWith('schemas'))
  expect([...files.map(({ path }) => path), 'manifest.json'].sort()).toEqual(writtenPaths)
  expect(
    writtenPaths
      .filter((path) => path.endsWith('.json'))
      .flatMap((path) => getSchemaErrors(readJson(packDirectory, path))),
  ).toEqual([])
  for (const { path, grid, source, frame } of files) {
    expect(source === 'estimated').toBe(frame !== undefined)
    if (grid) expect(readNpy(readFileSync(join(packDirectory, path))).shape).toEqual(grid.shape)
  }
})

test('the pack has a route per pair of bases, a wall per start location, and the same threat grid as the threat command', () => {
  expect(readJson(packDirectory, 'routes.json').routes.filter(({ status }) => status === 'complete')).toHaveLength(
    10 * 9,
  )
  const mainSearches = readJson(packDirectory, 'walls.json').searches.filter(({ place }) => place === 'main')
  expect(mainSearches).toMatchObject(
    [
      [13, 14],
      [111, 95],
    ].map((start) => ({ start, status: 'found', complete: true })),
  )
  const cwd = createTemporaryDirectory()
  runCli('threat --at 8:00 --player 1 --npy t.npy', [SAMPLE_REPLAY_PATH], { cwd })
  expect(
    readFileSync(join(cwd, 't.npy')).equals(
      readFileSync(join(packDirectory, 'frames/11429/player-1/threat-ground.npy')),
    ),
  ).toBe(true)
})

test('export is byte-for-byte deterministic, and overwrites existing files only with --force', () => {
  const directory = writeFiles({ 'routes.csv': 'mine', 'notes.txt': 'mine' })
  expect(runExport(directory, '--unit dropship --no-walls')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('routes.csv is already there'),
  })
  expect(listFiles(directory)).toEqual(['notes.txt', 'routes.csv'])

  expect(runExport(directory, EXPORT_OPTIONS, '--force').status).toBe(0)
  expect(
    listFiles(packDirectory).filter(
      (path) => !readFileSync(join(packDirectory, path)).equals(readFileSync(join(directory, path))),
    ),
  ).toEqual([])
  expect(existsSync(join(directory, 'notes.txt'))).toBe(true)
})

test('exporting a directory writes one pack per valid file, and skips --at times after the end of a game', () => {
  const cwd = writeFiles({
    'in/one.rep': createNumberedReplay(0),
    'in/bad.rep': 'junk',
    'in/two.rep': createNumberedReplay(1),
  })
  const { status, stderr } = runCli('export in --out out --library library --no-walls --at 0,9:00:01', { cwd })
  expect([status, readdirSync(join(cwd, 'out')).sort()]).toEqual([1, ['one', 'two']])
  expect(stderr).toMatch(/two.rep: 9:00:01 is after the game's end/)
  expect(readdirSync(join(cwd, 'out/one/frames'))).toEqual(['0'])
})

test("a map's route note is exported with every game on that map, and a replay's route note only with that replay", () => {
  const cwd = writeFiles({ 'in/one.rep': createNumberedReplay(0), 'in/two.rep': createNumberedReplay(1) })
  runCli('import in/one.rep --library library', { cwd })
  const library = new Library(join(cwd, 'library'), 'test')
  const routeFields = { kind: 'route', color: '#ffffff', unit: 'Terran_Wraith', snap: false, snapped: null, span: null }
  const routePoints = {
    points: [
      [100, 100],
      [400, 500],
    ],
    pointTexts: ['', 'Wait here'],
  }
  for (const belongsTo of ['map', 'replay'])
    library.notes.save(hash('sha256', createNumberedReplay(0)), {
      ...routeFields,
      ...routePoints,
      id: belongsTo,
      text: belongsTo,
      belongsTo,
    })
  library.close()

  runCli('export in --out out --library library --no-walls --unit wraith', { cwd })
  const [firstAnnotations, secondAnnotations] = ['one', 'two'].map((name) =>
    readJson(cwd, `out/${name}/annotations.json`),
  )
  expect(firstAnnotations.routes.map(({ text }) => text)).toEqual(['map', 'replay'])
  expect(secondAnnotations.routes).toMatchObject([
    { text: 'map', length: 500, remarks: [{ position: [400, 500], text: 'Wait here' }] },
  ])
  expect(getSchemaErrors(firstAnnotations)).toEqual([])
})

test('the Python and C++ example readers follow a route to its base with identical output', () => {
  const readerBinary = join(createTemporaryDirectory(), 'follow_route')
  execFileSync('c++', [
    '-std=c++17',
    '-Wall',
    '-Werror',
    join(EXAMPLES_DIRECTORY, 'follow_route.cpp'),
    '-o',
    readerBinary,
  ])
  const readerArgs = [packDirectory, 'Terran_Marine', '0', '1']
  const pythonOutput = execFileSync('python3', [join(EXAMPLES_DIRECTORY, 'follow_route.py'), ...readerArgs], {
    encoding: 'utf8',
  })
  expect(execFileSync(readerBinary, readerArgs, { encoding: 'utf8' })).toBe(pythonOutput)

  const { length } = readJson(packDirectory, 'routes.json').routes.find(
    ({ fromBase, toBase }) => fromBase === 0 && toBase === 1,
  )
  const { centre: center } = readJson(packDirectory, 'terrain.json').bases[1]
  expect(pythonOutput).toContain(
    `move to ${center.position}\nwalked ${Math.round(length)} px\nreached tile ${center.tile} in`,
  )
})

test.skipIf(!hasSharedData)("the manifest's map.fileHash is the SHA-1 hash that BWAPI reports", () => {
  const [map, outputDirectory] = [getSharedPath('broodwar/maps/fighting-spirit.scx'), createTemporaryDirectory()]
  runCli('export --no-walls --unit wraith', [map, '--out', outputDirectory, '--library', createTemporaryDirectory()])
  expect(readJson(outputDirectory, 'manifest.json')).toMatchObject({
    replay: null,
    map: { fileHash: hash('sha1', readFileSync(map)), width: 128 },
  })
})
