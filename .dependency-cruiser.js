/** From top to bottom. A layer imports only the layers below it. */
const LAYERS = ['hosts', 'service', 'library|workers', 'operations', 'exports', 'presentation', 'analysis']
const SHARED_MODEL = '^src-main/analysis/(model|grid)/'

const forbidImports = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to })
const matchLayers = (layers) => `^src-main/(${layers.join('|')})/`

export default {
  forbidden: [
    forbidImports('no-cycle', '^src-', { circular: true }),
    ...LAYERS.slice(1).map((layer, index) =>
      forbidImports('no-upward-import', matchLayers([layer]), { path: matchLayers(LAYERS.slice(0, index + 1)) }),
    ),
    forbidImports('library-and-workers-are-independent', '^src-main/(library|workers)/', {
      path: '^src-main/(library|workers)/',
      pathNot: '^src-main/$1/',
    }),
    forbidImports('contract-is-for-hosts-and-service', matchLayers(LAYERS.slice(2)), {
      path: '^src-preload/contract/',
    }),
    forbidImports('games-are-behind-the-adapter', '^src-(?!main/analysis/games/)', {
      path: '^src-main/analysis/games/[^/]+/',
    }),
    forbidImports('bot-host-is-below-the-command-line', '^src-main/hosts/bot/', { path: '^src-main/hosts/cli/' }),
    forbidImports('no-renderer-import', '^src-(main|preload)/', { path: '^src-renderer/' }),
    forbidImports('contract-is-below-service', '^src-preload/', { path: matchLayers(['hosts', 'service', 'workers']) }),
    // A method's result type is that of the function that computes it, so type-only imports are exempt.
    forbidImports('contract-loads-only-model', '^src-preload/(?!contract/shared-values)', {
      path: '^src-main/',
      pathNot: SHARED_MODEL,
      dependencyTypesNot: ['type-only'],
    }),
    forbidImports('renderer-imports-contract-and-presentation', '^src-renderer/', {
      path: '^src-main/',
      pathNot: [SHARED_MODEL, '^src-main/presentation/'],
    }),
  ],
  options: { includeOnly: '^src-', tsPreCompilationDeps: true, skipAnalysisNotInRules: true },
}
