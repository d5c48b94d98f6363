// Preloaded into the desktop host under test. Adds the Node.js APIs that the product uses and Electron 25 lacks.
const fs = require('node:fs')

fs.globSync ??= (patterns, { cwd }) =>
  require('tinyglobby')
    .globSync(patterns, { cwd, onlyFiles: false, expandDirectories: false })
    .map((path) => path.replace(/\/$/, ''))

// Only used to free a buffer early, so it need not detach.
ArrayBuffer.prototype.transfer ??= function (length) {
  return this.slice(0, length)
}

AbortSignal.any ??= (signals) => {
  const controller = new AbortController()
  for (const signal of signals)
    if (signal.aborted) controller.abort(signal.reason)
    else signal.addEventListener('abort', () => controller.abort(signal.reason))
  return controller.signal
}

// lru-cache creates a tracing channel when it loads, and uses it only if it has subscribers.
require('node:diagnostics_channel').tracingChannel ??= () => ({ hasSubscribers: false })

// A gzip stream ends with the CRC-32 of its data, and then its length.
const zlib = require('node:zlib')
zlib.crc32 ??= (data) => {
  const stream = zlib.gzipSync(data, { level: 0 })
  return stream.readUInt32LE(stream.length - 8)
}

// The disk cache hashes its keys with this.
const crypto = require('node:crypto')
crypto.hash ??= (algorithm, data, encoding = 'hex') => crypto.createHash(algorithm).update(data).digest(encoding)

// The compile cache only shortens a worker's start.
const nodeModule = require('node:module')
nodeModule.enableCompileCache ??= () => undefined
nodeModule.flushCompileCache ??= () => undefined
