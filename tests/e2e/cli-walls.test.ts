import { expect, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { getSchemaErrors } from '../support/schemas.ts'
import { hasSharedData, readSharedJson, getSharedPath } from '../support/shared-data.ts'

const toBuildingArgs = (buildings) => buildings.flatMap(({ type, tile }) => ['--building', `${type}@${tile}`])
const runWallCheck = (file, start, buildings) =>
  runCli(`wall check --json --start ${start}`, [file], toBuildingArgs(buildings)).json

test('a found wall passes "wall check", and fails it without its last building', () => {
  const { json } = runCli('wall find --json --start 13,14 --place main --race terran --against zealot', [
    SAMPLE_REPLAY_PATH,
  ])
  expect(json).toMatchObject({ status: 'found', race: 'Terran', against: 'Protoss_Zealot' })
  const [{ buildings, kind }] = json.walls
  const [complete, incomplete] = [buildings, buildings.slice(0, -1)].map((subset) =>
    runWallCheck(SAMPLE_REPLAY_PATH, '13,14', subset),
  )
  expect([kind, complete.problems]).toEqual(['closed', []])
  expect(complete.blocks).toContain('Protoss_Zealot')
  expect(incomplete.passes).toContain('Protoss_Zealot')
  expect([json, complete, incomplete].flatMap(getSchemaErrors)).toEqual([])
})

test('a race without liftable buildings gets a closed wall by default, and a door with --goal door', () => {
  const runWallFind = (...extraArgs) =>
    runCli('wall find --json --start 13,14 --race P --against zergling', [SAMPLE_REPLAY_PATH], ...extraArgs)
  const [closed] = runWallFind().json.walls
  expect([closed.kind, runWallFind('--goal door').json.walls[0].kind]).toEqual(['closed', 'door'])
  expect(runWallCheck(SAMPLE_REPLAY_PATH, '13,14', closed.buildings).blocks).toContain('Zerg_Zergling')
})

test('wall check plugs and fixes against the unit of --against', () => {
  const [{ buildings }] = runCli('wall find --json --start 13,14 --race T --against zealot --with depot,depot,depot', [
    SAMPLE_REPLAY_PATH,
  ]).json.walls
  const { json } = runCli(
    'wall check --json --start 13,14 --against zealot',
    [SAMPLE_REPLAY_PATH],
    toBuildingArgs(buildings.slice(0, -1)),
  )
  expect(json.leaks.find(({ admits }) => admits.includes('Protoss_Zealot')).seal).toMatch(
    /^Add one Supply Depot at tile \d+,\d+\./,
  )
})

test('a call without --start names every missing option, and lists the starts', () => {
  expect(runCli('wall find', [SAMPLE_REPLAY_PATH])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/'--start.*'--against.*'--race.*\nThis map's starts: 13,14; 111,95\n/),
  })
})

test('an empty path is a usage error (exit status 2), and does not resolve to the working directory', () => {
  const calls = [
    ['import', ['']],
    ['export --no-walls', [SAMPLE_REPLAY_PATH, '--out', '']],
    ['wall check --start 13,14', [SAMPLE_REPLAY_PATH, '--png', '']],
  ]
  expect(calls.map((call) => runCli(...call).status)).toEqual([2, 2, 2])
})

test.skipIf(!hasSharedData)('with --cells, the start location, the door width and error messages use cells', () => {
  const mapArgs = [getSharedPath('starcraft2/maps/EverDreamLE.SC2Map')]
  const runWallCommand = (command, extraArgs) =>
    runCli(`wall ${command} --json --cells --start 139.5,163.5`, mapArgs, extraArgs)
  const { json } = runWallCommand('find', '--race P --against zergling --goal door --door-width 1.5')
  expect(json.walls[0].door.gap).toBeLessThanOrEqual(1.5)
  expect(runWallCommand('check', '--building depot@500,3').stderr).toContain('at cell 500,3')
  expect(runWallCommand('find', '--race T --against zergling --place 500,500').stderr).toContain(
    '500,500 is off the map',
  )
  expect(runWallCommand('find', '--race T --against colossus').json.text).toContain('over cliffs')
})

test("wall check --player checks the player's buildings at the given time", () => {
  const checkWallAtTime = (time) => runCli(`wall check --json --player 0 --at ${time}`, [SAMPLE_REPLAY_PATH]).json
  expect(checkWallAtTime('0:10').blocks).toEqual([])
  expect(runCli('wall check --json --player 1.0', [SAMPLE_REPLAY_PATH]).json.player).toBe(1)
  expect(checkWallAtTime('4:00')).toMatchObject({
    source: 'estimated',
    start: [13, 14],
    blocks: expect.arrayContaining(['Protoss_Zealot']),
  })
})

test.skipIf(!hasSharedData)("wall check on a bot author's leaky wall matches the reference flood fill", () => {
  const { map, startTile, buildings, blocks, passes } = readSharedJson('broodwar/walls.json').find(
    (wall) => wall.passes.length && wall.blocks.length,
  )
  const json = runWallCheck(getSharedPath(`broodwar/maps/${map}`), startTile, buildings)
  expect(json).toMatchObject({ blocks: expect.arrayContaining(blocks), passes: expect.arrayContaining(passes) })
  expect(json.leaks[0].admits).toContain(passes[0])
  expect(getSchemaErrors(json)).toEqual([])
})

test.skipIf(!hasSharedData)("a StarCraft II check gives tiles in the command's own coordinates", () => {
  const runCheck = (flags, [y, otherY]) =>
    runCli(
      'wall check',
      [getSharedPath('starcraft2/maps/AcropolisLE.SC2Map')],
      `${flags} --building SupplyDepotLowered@39,${y} barracks@41,${y} SupplyDepot@42,${otherY}`,
    ).stdout
  expect(runCheck('--start 31,43', [58, 61])).toMatch(/lowered depot at 39,58\..*Raise the Supply Depot at tile 39,58/s)
  expect(runCheck('--cells --start 31,140', [125, 122])).toContain('Raise the Supply Depot at cell 39,125')
})
