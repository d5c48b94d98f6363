import { join, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { net, protocol } from 'electron'
import { CONTENT_SECURITY_POLICY } from '../content-security-policy.ts'

// A page loaded from file:// could read any of the user's files, so the app uses a custom scheme with its own origin.
const SCHEME = 'app'
export const APP_ORIGIN = `${SCHEME}://highground`
export const APP_URL = `${APP_ORIGIN}/index.html`

/** Must be called before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
}

export function serveAppProtocol(rendererDirectory: string): void {
  const root = join(rendererDirectory, sep)
  protocol.handle(SCHEME, async ({ url }) => {
    const file = join(root, new URL(url).pathname)
    const fileResponse = file.startsWith(root) ? await net.fetch(pathToFileURL(file).href).catch(() => null) : null
    if (!fileResponse) return new Response('Not found', { status: 404 })
    return new Response(fileResponse.body, {
      headers: [...fileResponse.headers, ['Content-Security-Policy', CONTENT_SECURITY_POLICY]],
    })
  })
}
