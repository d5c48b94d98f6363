import { join, parse } from 'node:path'
import type { InputFile } from './input-files.ts'
import { reportInputError } from './terminal.ts'

export interface Conversion {
  readonly path: string
  readonly output: string
}

/**
 * Maps each input to a path with the same base name in `outputDirectory`. An input whose output path is already
 * assigned to another is reported and skipped.
 */
export function assignOutputPaths(inputs: readonly InputFile[], outputDirectory: string, extension = ''): Conversion[] {
  const inputsByOutput = new Map<string, string>()
  return inputs.flatMap(({ path, relativePath }) => {
    const { dir, name } = parse(relativePath ?? parse(path).base)
    const output = join(outputDirectory, dir, name + extension)
    // File names are case-insensitive on Windows and macOS.
    const previousInput = inputsByOutput.get(output.toLowerCase())
    if (previousInput === undefined) inputsByOutput.set(output.toLowerCase(), path)
    else if (previousInput !== path)
      reportInputError(`${path}: it is skipped, because ${previousInput} is also written to ${output}`)
    return previousInput === undefined ? { path, output } : []
  })
}
