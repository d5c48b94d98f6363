import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

const matchDirectories = (...names) => `(^|/)(${names.join('|')})/`
const forbid = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
})
const electron = { regex: '^electron($|/)', message: 'Only the desktop host knows Electron.' }
const mainProcess = {
  regex: 'src-main/(?!presentation/|analysis/(model|grid)/)',
  message: 'The renderer imports only the contract, presentation, analysis/model and analysis/grid.',
}

export default defineConfig(
  { ignores: ['out', 'out-*', 'dist', 'test-results'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: { 'prefer-const': 'off' },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src-*/**/*.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },

  // The imports between layers are checked in .dependency-cruiser.js.
  forbid(['src-main/{exports,operations,presentation,workers,library,service}/**'], electron),
  forbid(['src-main/analysis/**'], {
    regex: '^(electron|better-sqlite3|fs|node:(?!zlib$|crypto$|buffer$).*)$',
    message: 'Analysis is pure: no Electron, file system or SQLite.',
  }),
  forbid(
    ['src-main/analysis/{grid,model,terrain,tracking,threat,routes,walls,review}/**'],
    { regex: '^(electron|better-sqlite3|fs|node:.*)$', message: 'Analysis is pure.' },
    {
      regex: matchDirectories('broodwar', 'starcraft2'),
      message: 'From Terrain on, no code depends on a specific game.',
    },
  ),
  forbid(['src-renderer/**'], mainProcess, { regex: '^three($|/)', message: 'three.js stays under scene/.' }),
  forbid(['src-renderer/scene/**'], mainProcess),
)
