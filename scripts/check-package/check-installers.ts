import assert from 'node:assert/strict'
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, runProgram } from './run-program.ts'

/**
 * Creates a stub of electron-builder's AppImage toolset in `directory`, for `APPIMAGE_TOOLS_PATH`. Its `mksquashfs`
 * copies the image's content to `directory/content` instead of packing it.
 */
export function createAppImageToolsStub(directory: string): void {
  for (const path of [`linux-${process.arch}`, 'lib/x64']) mkdirSync(join(directory, path), { recursive: true })
  for (const path of [`linux-${process.arch}/desktop-file-validate`, `runtime-${process.arch}`])
    writeFileSync(join(directory, path), 'stub')
  const script = `#!/bin/sh\ncp -R "$1" "${directory}/content" && touch "$2"\n`
  writeFileSync(join(directory, `linux-${process.arch}/mksquashfs`), script, { mode: 0o755 })
}

/** Asserts that neither the launcher nor the desktop entry in the AppImage's `contentDirectory` disables the sandbox. */
export function checkAppImage(contentDirectory: string): void {
  const [desktopEntry] = globSync('*.desktop', { cwd: contentDirectory })
  for (const file of ['AppRun', desktopEntry])
    assert.doesNotMatch(
      readFileSync(join(contentDirectory, file), 'utf8'),
      /no-sandbox/,
      `${file} disables the sandbox`,
    )
}

/**
 * Compiles the Windows installer's registry macros with NSIS, and asserts that replays get an "Open with" entry while
 * the default value of their extensions, which selects the default program, is not written.
 */
export async function checkWindowsAssociations(directory: string): Promise<void> {
  const { fileAssociations, win, nsis } = JSON.parse(readFileSync(join(ROOT, 'electron-builder.json'), 'utf8'))
  const defaultAssociations: { ext: string }[] = [...fileAssociations, ...(win.fileAssociations ?? [])]
  assert.deepEqual(
    defaultAssociations.map(({ ext }) => ext),
    ['highground'],
  )

  mkdirSync(directory)
  const script = ['OutFile setup.exe', 'Var appExe', `!include "${join(ROOT, nsis.include)}"`, 'Section']
  script.push('!insertmacro customInstall', '!insertmacro customUnInstall', 'SectionEnd')
  writeFileSync(join(directory, 'setup.nsi'), script.join('\n'))
  const log = await runProgram('makensis', ['-V4', 'setup.nsi'], directory, process.env)
  assert.deepEqual(
    Array.from(log.matchAll(/^WriteReg.*Classes\\(\.[^=]*)/gm), ([, valuePath]) => valuePath),
    ['.rep\\OpenWithProgids\\Highground.BroodWarReplay', '.SC2Replay\\OpenWithProgids\\Highground.StarCraft2Replay'],
  )
}
