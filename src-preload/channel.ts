import { createBirpc, type BirpcReturn } from 'birpc'

/** One end of a transport for structured messages: Electron IPC, a child process's IPC channel or a WebSocket. */
export interface Port {
  send(message: unknown): void
  listen(receive: (message: unknown) => void): void
}

interface RpcMessage {
  e?: { name: string; message: string; stack?: string; detail?: unknown }
}

// Structured cloning drops two properties of an `InputError`: `name`, which distinguishes it from a bug, and `detail`,
// which holds its message code.
function serializeError(rpcMessage: RpcMessage): RpcMessage {
  if (!rpcMessage.e) return rpcMessage
  const { name, message, stack, detail } = rpcMessage.e
  return { ...rpcMessage, e: { name, message, stack, detail } }
}
const deserializeError = (message: RpcMessage): RpcMessage =>
  message.e ? { ...message, e: Object.assign(new Error(), message.e) } : message

/** Exposes the functions in `local` over `port`, and returns a proxy for the functions of the other end. */
export function connectRpc<Remote extends object, Local extends object>(
  port: Port,
  local: Local,
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    post: (message) => port.send(message),
    on: (receive) => port.listen(receive),
    serialize: serializeError,
    deserialize: deserializeError,
    // A result that cannot be cloned is returned as an error. Otherwise the caller would wait forever.
    onGeneralError: (_error, functionName) => functionName !== undefined,
    // No timeout: a directory import or a dialog can take arbitrarily long.
    timeout: -1,
  })
}
