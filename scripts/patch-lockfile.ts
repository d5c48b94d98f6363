// Runs from the `dependencies` and `prepare` scripts. Run it by hand if `check:package` reports node-gyp.
// better-sqlite3 ships its binaries and sets `gypfile: false`, but npm omits that field from the lockfile and then runs
// node-gyp on `npm ci`, which needs Python and make. `allowScripts` prevents that only in recent npm versions.
import { readFileSync, writeFileSync } from 'node:fs'

const path = new URL('../package-lock.json', import.meta.url)
const lockfile = JSON.parse(readFileSync(path, 'utf8'))
const entry = lockfile.packages['node_modules/better-sqlite3']
if (entry.gypfile !== false) {
  entry.gypfile = false
  writeFileSync(path, `${JSON.stringify(lockfile, null, 2)}\n`)
}
