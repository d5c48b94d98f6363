#!/usr/bin/env node
// Uses no syntax newer than Node.js 12, so that an old version reaches the message.
const REQUIRED_NODE_VERSION = 26

if (parseInt(process.versions.node) >= REQUIRED_NODE_VERSION) import('../out/main/cli.js')
else {
  console.error(`Highground needs Node.js ${REQUIRED_NODE_VERSION} or later; this is Node.js ${process.versions.node}.`)
  process.exitCode = 1
}
