import assert from 'node:assert/strict'
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { extractAll } from '@electron/asar'
import { checkAppImage, createAppImageToolsStub } from './check-installers.ts'
import { ROOT, runProgram, USER_ENV } from './run-program.ts'
import { runSmokeTest } from './smoke-test.ts'

/** In Electron's binary, this sentinel, the format version and the fuse count are followed by one digit per fuse. */
const FUSE_HEADER = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08'
/** In the order of the binary. A dash means that Electron's default is unchanged. */
const EXPECTED_FUSES = {
  runAsNode: '0',
  cookieEncryption: '-',
  nodeOptions: '0',
  inspectArguments: '0',
  archiveIntegrity: '1',
  onlyLoadFromArchive: '1',
  ownV8Snapshot: '-',
  fileProtocolPrivileges: '0',
}

function checkFuses(binaryPath: string): void {
  const digits = readFileSync(binaryPath, 'latin1').slice(FUSE_HEADER.length)
  assert.deepEqual(
    Object.fromEntries(Object.keys(EXPECTED_FUSES).map((name, index) => [name, digits[index]])),
    EXPECTED_FUSES,
  )
}

/**
 * Validates the electron-builder configuration and packs the app with a stub Electron binary, which contains only unset
 * fuses and needs no download. Returns the directory of the extracted archive.
 */
async function packApp(directory: string): Promise<string> {
  const electronDist = join(directory, 'electron')
  mkdirSync(join(electronDist, 'resources'), { recursive: true })
  writeFileSync(join(electronDist, 'electron'), FUSE_HEADER + '-'.repeat(8))
  const config = JSON.parse(readFileSync(join(ROOT, 'electron-builder.json'), 'utf8'))
  const { validateConfiguration } = await import('app-builder-lib/out/util/config/config.js')
  await validateConfiguration(config, { isEnabled: false } as never)

  const stubConfig = {
    ...config,
    electronDist,
    directories: { ...config.directories, output: directory },
  }
  writeFileSync(join(directory, 'config.json'), JSON.stringify(stubConfig))
  const toolsDirectory = join(directory, 'appimage-tools')
  createAppImageToolsStub(toolsDirectory)
  const args = [
    'node_modules/electron-builder/cli.js',
    '--linux',
    'AppImage',
    '--config',
    join(directory, 'config.json'),
  ]
  await runProgram(process.execPath, args, ROOT, {
    ...USER_ENV,
    PATH: process.env.PATH,
    APPIMAGE_TOOLS_PATH: toolsDirectory,
  })
  checkAppImage(join(toolsDirectory, 'content'))
  const [archive] = globSync('linux*-unpacked/resources/app.asar', { cwd: directory })
  checkFuses(join(directory, archive, '../../highground'))
  extractAll(join(directory, archive), join(directory, 'app'))
  return join(directory, 'app')
}

export async function checkPackedApp(directory: string): Promise<void> {
  const appDirectory = await packApp(directory)
  const builtFiles = globSync('out/{main,preload,renderer}/**/*.*', { cwd: ROOT })
  const importedPackages = builtFiles
    .filter((file) => file.startsWith('out/main'))
    .flatMap((file) => [
      ...readFileSync(join(ROOT, file), 'utf8').matchAll(/(?:^import .*|import\()"((?:@[\w-]+\/)?\w[\w:-]*)[^"]*"/gm),
    ])
    .flatMap(([, name]) => (isBuiltin(name) || name === 'electron' ? [] : `node_modules/${name}`))
  assert.ok(importedPackages.includes('node_modules/better-sqlite3'), 'the import scan must find better-sqlite3')
  const missingPaths = [...builtFiles, ...importedPackages, 'LICENSE', 'NOTICE'].filter(
    (path) => !existsSync(join(appDirectory, path)),
  )
  assert.deepEqual(missingPaths, [])

  assert.deepEqual(globSync('**/*.node', { cwd: appDirectory }).sort(), [
    `node_modules/@napi-rs/canvas-linux-${process.arch}-gnu/skia.linux-${process.arch}-gnu.node`,
    `node_modules/better-sqlite3/prebuilds/${process.platform}-${process.arch}.node`,
  ])
  await runSmokeTest([process.execPath, join(appDirectory, 'out/main/cli.js')], appDirectory, directory)
}
