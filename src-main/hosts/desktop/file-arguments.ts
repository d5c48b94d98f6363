import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A Linux launcher may pass a file as a `file:` URL. */
function toAbsolutePath(argument: string): string {
  try {
    return fileURLToPath(argument)
  } catch {
    return resolve(argument)
  }
}

/**
 * Returns the file paths in `argv`, skipping Chromium's switches and, if the app is not packaged, the app's directory.
 */
export function getFileArguments({ argv, defaultApp }: Pick<NodeJS.Process, 'argv' | 'defaultApp'>): string[] {
  const operands = argv.slice(1).filter((argument) => !argument.startsWith('-'))
  return operands.slice(defaultApp ? 1 : 0).map(toAbsolutePath)
}
