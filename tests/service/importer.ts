// A child process that imports a directory into a library, and sends its progress to the parent.
import { createForkSpawner } from '../../src-main/workers/worker-process.ts'
import { WorkerPool } from '../../src-main/workers/worker-pool.ts'
import { Library } from '../../src-main/library/library.ts'
import { importPaths } from '../../src-main/service/import/import-paths.ts'

const [workerScript, libraryDirectory, importDirectory] = process.argv.slice(2)
const library = new Library(libraryDirectory, 'test')
const pool = new WorkerPool(createForkSpawner(workerScript), null)
const report = await importPaths({ library, pool }, [importDirectory], {
  onProgress: (progress) => process.send(progress),
})
pool.close()
library.close()
process.send({ report }, () => process.disconnect())
