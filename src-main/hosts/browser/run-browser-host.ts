import type { Installation } from '../../installation.ts'
import { createForkSpawner } from '../../workers/worker-process.ts'
import { resolveLibraryDirectory } from '../../library/library.ts'
import { Service } from '../../service/service.ts'
import { startAppServer } from './app-server.ts'

export interface AppOptions {
  readonly file?: string
  readonly library?: string
  readonly port?: number
}

/** Serves the app until SIGINT or SIGTERM. Returns the URL to open. */
export async function runBrowserHost(installation: Installation, { file, library, port }: AppOptions): Promise<string> {
  const service = new Service({
    installation,
    libraryDirectory: resolveLibraryDirectory(library),
    spawnWorker: createForkSpawner(installation.workerScript),
  })
  const server = await startAppServer(service, installation.rendererDirectory, port).catch(async (error) => {
    await service.close()
    throw error
  })
  if (file) await service.openPath(file)
  service.warmUp()
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => void server.close().then(() => service.close()))
  return server.address
}
