import { existsSync, globSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'

const ROOT = join(import.meta.dirname, '..')
const SOURCE_DIRECTORIES = 'src-main|src-preload|src-renderer|bin|clients|docs|examples|resources|scripts|tests|types'
const ROOTED_PATH = new RegExp(`(?<![\\w./-])(?:${SOURCE_DIRECTORIES})/[\\w./-]*[\\w/]`, 'g')
/** A code span that names a source file or directory by the end of its path, such as `routes/search/`. */
const PARTIAL_PATH = /(?<=`)[\w./-]+(?:\.ts|\.svelte|\/)(?=`)/g
/** Directories that the product or the build writes. */
const OUTPUT_DIRECTORIES = ['dist/', 'schemas/', 'what-if/', 'frames/FRAME/player-SLOT/']

const listPaths = (pattern) => globSync(pattern, { cwd: ROOT }).map((path) => path.replaceAll('\\', '/'))
const readText = (path) => readFileSync(join(ROOT, path), 'utf8')
const removeCodeBlocks = (markdown) => markdown.replace(/^```[^]*?^```/gm, '')

const pages = listPaths(['*.md', 'docs/**/*.md'])
const sourcePaths = listPaths(`{${SOURCE_DIRECTORIES.replaceAll('|', ',')}}/**`)
const { scripts } = JSON.parse(readText('package.json'))

/** Returns the anchors that GitHub generates for the headings of `markdown`. */
const listAnchors = (markdown) =>
  [...removeCodeBlocks(markdown).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  )

function isLinkValid(page, link) {
  const [path, anchor] = link.split('#')
  const target = path ? posix.join(posix.dirname(page), path) : page
  return existsSync(join(ROOT, target)) && (!anchor || listAnchors(readText(target)).includes(anchor))
}

const isSourcePath = (suffix) => sourcePaths.some((path) => `/${path}`.endsWith(`/${suffix.replace(/\/$/, '')}`))

/** Returns the relative links, source paths and npm scripts in `markdown` that do not exist. */
function findBrokenReferences(page, markdown) {
  const links = removeCodeBlocks(markdown).match(/(?<=\]\()(?![a-z]+:)[^)]+/g) ?? []
  const paths = [...(markdown.match(ROOTED_PATH) ?? []), ...(markdown.match(PARTIAL_PATH) ?? [])]
  const scriptNames = markdown.match(/(?<=npm run (?:-s )?)[a-z][\w:-]*/g) ?? []
  return [
    ...links.filter((link) => !isLinkValid(page, link)),
    ...new Set(paths.filter((path) => !isSourcePath(path) && !OUTPUT_DIRECTORIES.includes(path))),
    ...scriptNames.filter((name) => !(name in scripts)),
  ]
}

test('each kind of broken reference is detected', () => {
  const markdown = `[a](missing.md) [b](../README.md#missing) [c](../README.md#limits) [d](https://example.com)
    \`routes/missing.ts\` \`routes/search/\` npx vitest run tests/missing; npm run missing; npm run -s build`
  expect(findBrokenReferences('docs/page.md', markdown)).toEqual([
    'missing.md',
    '../README.md#missing',
    'tests/missing',
    'routes/missing.ts',
    'missing',
  ])
})

test.for(pages)('%s has no broken link, anchor, source path or npm script', (page) => {
  expect(findBrokenReferences(page, readText(page))).toEqual([])
})

test('the README links to every page', () => {
  const readme = readText('README.md')
  expect(pages.filter((page) => page !== 'README.md' && !readme.includes(`](${page})`))).toEqual([])
})

test('source files refer only to pages and anchors that exist', () => {
  const brokenLinks = sourcePaths
    .filter((path) => /\.(ts|js|svelte|py|[ch]pp)$/.test(path) && path !== 'tests/docs.test.ts')
    .flatMap((path) =>
      (readText(path).match(/docs\/[\w/-]+\.md(#[\w-]+)?/g) ?? [])
        .filter((link) => !isLinkValid('README.md', link))
        .map((link) => `${path}: ${link}`),
    )
  expect(brokenLinks).toEqual([])
})
