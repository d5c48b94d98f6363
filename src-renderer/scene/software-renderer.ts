/** Chromium's own rasterizer, Mesa's two, and Windows' WARP. */
const SOFTWARE_RENDERER_PATTERN = /SwiftShader|llvmpipe|softpipe|Basic Render Driver/i

/**
 * Whether WebGL runs on the CPU. It uses a temporary context, because the answer determines the attributes of the real
 * one. `failIfMajorPerformanceCaveat` would miss a software renderer that Chromium uses as its GPU.
 */
export function isSoftwareRenderer(): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('webgl2', { antialias: false })
  const rendererInfo = context?.getExtension('WEBGL_debug_renderer_info')
  const rendererName = rendererInfo ? String(context?.getParameter(rendererInfo.UNMASKED_RENDERER_WEBGL)) : ''
  context?.getExtension('WEBGL_lose_context')?.loseContext()
  return SOFTWARE_RENDERER_PATTERN.test(rendererName)
}
