import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { WebContents } from 'electron'
import { IPC_CHANNEL } from '../../../src-preload/ipc-channel.ts'
import { encodeMessage, setEncoderBuffer } from '../../../src-preload/socket-codec.ts'

/** A game's textures and its overview exceed this, and a frame does not. */
const LARGE_MESSAGE_BYTES = 1.5 * 2 ** 20

// The flag applies only to contexts that are created after it is set.
setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc') as () => void

export function sendToPage(webContents: WebContents, message: unknown): void {
  // The context bridge copies a typed array's whole buffer once for each view of it, and cached results are views of one
  // buffer. So a message crosses as one array, which is copied out of the encoder's larger buffer.
  const bytes = new Uint8Array(encodeMessage(message))
  webContents.send(IPC_CHANNEL, bytes)
  if (bytes.length < LARGE_MESSAGE_BYTES) return
  // The message leaves several copies outside V8's heap, where V8 lets 64 MB of garbage accumulate.
  setEncoderBuffer(Buffer.alloc(LARGE_MESSAGE_BYTES))
  setImmediate(() => collectGarbage())
}
