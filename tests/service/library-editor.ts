// A child process that applies its parent's store calls to a library, and acknowledges each after it returns.
import { Library } from '../../src-main/library/library.ts'

const library = new Library(process.argv[2], 'test')
process.on('message', ([store, method, ...args]) => {
  library[store][method](...args)
  process.send('saved')
})
process.send('ready')
