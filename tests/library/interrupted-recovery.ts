// A child process that opens a corrupt library, and is killed just before the given rename of the recovery.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { openDatabase } from '../../src-main/library/open-database.ts'

const [databasePath, renameNumber] = process.argv.slice(2)
const { renameSync } = fs
let renameCount = 0
fs.renameSync = (...paths) => {
  if (++renameCount === Number(renameNumber)) process.kill(process.pid, 'SIGKILL')
  renameSync(...paths)
}
syncBuiltinESMExports()
openDatabase(databasePath)
