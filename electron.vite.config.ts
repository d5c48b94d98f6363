import { createHash } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'

/** Hashes the code and tables that produce cached analysis, so that a change to any of them invalidates the cache. */
function computeAnalysisVersion(): string {
  const hash = createHash('sha1')
  for (const file of globSync([
    'src-main/{analysis,exports,operations,presentation}/**/*.ts',
    'package-lock.json',
    'resources/**/*.json',
  ]).sort()) {
    hash.update(readFileSync(file))
  }
  return hash.digest('hex')
}

/**
 * Bundles the fitted models with one memoized getter each. The game registry imports them, and
 * parsing them all would slow the start of commands that use none.
 */
const lazyModelsPlugin: Plugin = {
  name: 'lazy-models',
  enforce: 'pre',
  resolveId: (source, importer = '') =>
    /\/(trees|economy)\.json$/.test(source) ? `\0${resolve(importer, '..', source)}.lazy` : null,
  load(id) {
    if (!id.endsWith('.json.lazy')) return null
    const table: object = JSON.parse(readFileSync(id.slice(1, -'.lazy'.length), 'utf8'))
    const getters = Object.entries(table).map(
      ([key, value], index) =>
        `get ${JSON.stringify(key)}() { return values[${index}] ??= JSON.parse(${JSON.stringify(JSON.stringify(value))}) }`,
    )
    return `const values = []; export default { ${getters.join()} }`
  },
}

// HIGHGROUND_OUT selects another output directory, a sibling of `resources`.
const out = process.env.HIGHGROUND_OUT ?? 'out'

export default defineConfig({
  main: {
    plugins: [lazyModelsPlugin],
    define: { ANALYSIS_VERSION: JSON.stringify(computeAnalysisVersion()) },
    build: {
      outDir: `${out}/main`,
      // Bundled, because loading their hundred files one by one slows the start of every command and worker.
      externalizeDeps: {
        exclude: [
          'commander',
          'delatin',
          'encoding-sniffer',
          'env-paths',
          'iconv-lite',
          'lru-cache',
          'signal-exit',
          'txml',
          'zod',
        ],
      },
      rolldownOptions: {
        input: {
          index: 'src-main/index.ts',
          cli: 'src-main/cli.ts',
          worker: 'src-main/worker.ts',
          api: 'src-main/api.ts',
          'wall-worker': 'src-main/wall-worker.ts',
        },
        preserveEntrySignatures: 'exports-only',
        output: {
          chunkFileNames: 'chunks/[name]-[hash].js',
          // V8 keeps a module's source in memory, at two bytes a character unless all of it is Latin-1.
          minify: { compress: false, mangle: false, codegen: { asciiOnly: true, removeWhitespace: false } },
          comments: { jsdoc: false, annotation: false },
        },
      },
    },
  },
  preload: {
    build: {
      outDir: `${out}/preload`,
      // A sandboxed preload cannot be an ES module.
      rolldownOptions: { input: 'src-preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [svelte({ configFile: false })],
    build: {
      outDir: `${out}/renderer`,
      minify: true,
      license: { fileName: 'licences.md' },
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
})
