import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from 'fast-png'
import { describe, expect, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { readNpy } from '../support/npy.ts'
import { createNumberedFiles, createNumberedReplay, createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { hasSharedData, readSharedJson, getSharedPath } from '../support/shared-data.ts'

const sampleArgs = [SAMPLE_REPLAY_PATH]

describe('exit status', () => {
  test.each([
    ['terain', "unknown command 'terain'\n(Did you mean terrain?)"],
    ['route x.rep --from 1,1 --unit marine', "'--to <x,y>' not specified"],
    ['route x.rep --from 1 --to 2,2 --unit marine', 'not a position'],
    ['route x.rep --from 1,1 --to 2,2 --unit marine --at 6:30', "needs '--player"],
    ['threat x.rep --at 1 --player 0 --layer sea', 'not one of ground, air, detection'],
    ['influence x.rep --at 1 --player 0 --decay 1', 'above 0 and below 1'],
    ['wall find x.rep --race terran --against marine', "'--start <tx,ty>' not specified"],
    ['wall find x.rep --start 1,1 --race terran --against marine --max-pieces 9', 'from 1 to 8'],
  ])('is 2 for the usage error "%s"', (commandLine, message) => {
    expect(runCli(commandLine)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) })
  })

  test.each([
    ['route', '--from 1,1 --to 2,2 --unit murine', '"murine" is not a unit type; did you mean Terran_Marine?'],
    ['route', '--from 1,1 --to 9000,2 --unit marine', '9000,2 is off the map'],
    ['threat', '--at 59:00 --player 0', "after the game's end at 10:18"],
    ['threat', '--at 1:00 --player nobody', 'choose one of 0 (Scripted Terran)'],
    ['threat', '--at 1:00 --player 0 --layer air --unit tank', 'Siege Tank is threatened in the ground layer'],
    ['route', '--queries .', '.: it is a folder'],
    ['route', '--queries missing.csv', 'missing.csv: there is no such file'],
    ['terrain', '--png package.json/map.png', 'a file stands where its folder should be'],
    ['moments', '--state missing.jsonl', 'state file missing.jsonl: there is no such file'],
    ['wall check', '--start 1,1', 'no start location at tile 1,1 (it has 13,14; 111,95)'],
  ])('is 1 for the invalid input "%s %s"', (command, options, message) => {
    const result = runCli(command, sampleArgs, options, '--json')
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(message) })
    expect(result.stderr.trim()).not.toContain('\n')
  })

  test('is 0 for --help', () => {
    expect(runCli('wall find --help')).toMatchObject({ status: 0, stdout: expect.stringContaining('Examples:') })
  })
})

test('info reports an invalid file and describes the other files of a large directory in name order', () => {
  const names = Array.from({ length: 70 }, (_, index) => `${100 + index}.rep`)
  const directory = writeFiles({
    ...Object.fromEntries(names.map((name) => [name, createNumberedReplay(7)])),
    '150x.rep': 'junk',
  })
  const { status, lines, stderr } = runCli('info --json', [directory])
  expect(status).toBe(1)
  expect(stderr).toContain('150x.rep: it is not a StarCraft replay or map')
  expect(lines.map(({ file }) => file)).toEqual(names.map((name) => join(directory, name)))
  expect(lines[69].players[0]).toMatchObject({ slot: 0, name: 'Player 7', observer: false })
})

test('import deduplicates games, and list returns them', () => {
  const library = createTemporaryDirectory()
  const directory = writeFiles({
    ...createNumberedFiles(3),
    'more/copy.rep': createNumberedReplay(0),
    'bad.rep': 'junk',
  })
  expect(runCli('import --json --library', [library, directory])).toMatchObject({
    status: 1,
    json: { added: 3, duplicates: 1, failed: 1 },
  })
  const env = { ...process.env, HIGHGROUND_LIBRARY: library }
  expect(runCli('list --json', { env }).lines).toHaveLength(3)
  expect(runCli('list --json --player', ['player 2'], { env }).lines).toMatchObject([{ file: 'game 2.rep' }])
})

test('units writes a state file that --state accepts, and does not overwrite an exact one without --force', () => {
  const outputDirectory = createTemporaryDirectory()
  const statePath = join(outputDirectory, 'highground-sample.jsonl')
  expect(runCli('units --every 240 --out', [outputDirectory, SAMPLE_REPLAY_PATH]).status).toBe(0)
  const [header, , secondSnapshot] = readFileSync(statePath, 'utf8')
    .split('\n', 3)
    .map((line) => JSON.parse(line))
  expect([header.step, header.mapWidth, secondSnapshot.frame]).toEqual([240, 128, 240])

  const exactContent = readFileSync(statePath, 'utf8').replace('"source":"estimated",', '')
  writeFiles({ 'highground-sample.jsonl': exactContent }, outputDirectory)
  expect(runCli('influence --json --at 6:00 --player 0 --state', [statePath, SAMPLE_REPLAY_PATH]).json.source).toBe(
    'exact',
  )
  expect(runCli('units --out', [outputDirectory, SAMPLE_REPLAY_PATH])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--force'),
  })
  expect(readFileSync(statePath, 'utf8')).toBe(exactContent)
})

test('units does not overwrite the output of another replay with the same name', () => {
  const directory = writeFiles({ 'a/game.rep': createNumberedReplay(0), 'b/Game.rep': createNumberedReplay(1) })
  const explicitResult = runCli('units a/game.rep b/Game.rep --out flat', { cwd: directory })
  expect(explicitResult).toMatchObject({ status: 1, stderr: expect.stringContaining('b/Game.rep: it is skipped') })
  expect(runCli('units . --out deep', { cwd: directory }).status).toBe(0)
  expect(readdirSync(join(directory, 'deep/b'))).toEqual(['Game.jsonl'])
})

test('units skips map files in a directory', () => {
  const cwd = writeFiles({ '내 리플레이/첫 게임.REP': createNumberedReplay(0), '내 리플레이/map.scx': 'never read' })
  expect(runCli('units --out 상태', ['내 리플레이'], { cwd })).toMatchObject({ status: 0, stderr: '' })
  expect(readdirSync(join(cwd, '상태'))).toEqual(['첫 게임.jsonl'])
})

test("threat --unit selects that unit's layer", () => {
  const { json } = runCli('threat --json --enemy turret@800,2400 --unit dropship', sampleArgs)
  expect([json.layer, json.values.some(Boolean)]).toEqual(['air', true])
})

test('threat outputs the same grid as JSON and NPY, and writes a PNG', () => {
  const cwd = createTemporaryDirectory()
  const { json } = runCli(
    'threat',
    sampleArgs,
    '--enemy missile_turret@800,2400 --layer air --json --npy t.npy --png t.png',
    { cwd },
  )
  const { shape, values } = readNpy(readFileSync(join(cwd, 't.npy')))
  const getThreatAt = (x, y) => json.values[(y / json.cellSize) * json.width + x / json.cellSize]
  expect(shape).toEqual([json.height, json.width])
  expect([getThreatAt(800, 2400) > 0, getThreatAt(2400, 800)]).toEqual([true, 0])
  expect(values.findIndex((value, cell) => Math.abs(value - json.values[cell]) > 1e-4)).toBe(-1)
  expect(decode(readFileSync(join(cwd, 't.png'))).width).toBeGreaterThan(1000)
})

test('--png refuses to overwrite a file that is not a PNG', () => {
  const cwd = writeFiles({ 'game.rep': createNumberedReplay(0) })
  expect(runCli('terrain game.rep --png game.rep', { cwd }).status).toBe(1)
  expect(readFileSync(join(cwd, 'game.rep')).equals(createNumberedReplay(0))).toBe(true)
})

test("one player's influence is the negation of the opponent's", () => {
  const [firstPlayer, secondPlayer] = [0, 1].map(
    (slot) => runCli(`influence --json --at 8:00 --layer ground --decay 0.2 --player ${slot}`, sampleArgs).json,
  )
  expect(Math.max(...firstPlayer.values)).toBeGreaterThan(1)
  expect(firstPlayer.values.findIndex((value, cell) => Math.abs(value + secondPlayer.values[cell]) > 1e-3)).toBe(-1)
})

test('moments lists the expansions of the sample game', () => {
  const expansion = {
    frame: expect.any(Number),
    kind: 'expansion',
    player: 0,
    position: [1696, 432],
    text: expect.stringContaining('natural'),
  }
  expect(runCli('moments --json', sampleArgs).json).toContainEqual(expect.objectContaining(expansion))
})

test.skipIf(!hasSharedData)(
  "terrain --grids matches the engine's and BWEM's reference data for a tournament map",
  () => {
    const { json } = runCli('terrain --grids --json', [getSharedPath('broodwar/maps/python.scx')])
    const { engineWalkable, walkable, buildable, groundHeight, ...reference } = readSharedJson(
      'broodwar/terrain/python.json.gz',
    )
    expect(json).toMatchObject({ engineWalkable, walkable, buildable, groundHeight })
    expect(Object.keys(json)).toEqual(expect.arrayContaining(Object.keys(reference)))
  },
)
