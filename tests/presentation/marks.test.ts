import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { hasOverlap } from '../../src-main/analysis/grid/rectangles.ts'
import { findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { createOverlayLegend, createOverlayTint } from '../../src-main/presentation/color-scales/overlay-tints.ts'
import { encodeOverlay } from '../../src-main/presentation/color-scales/overlay.ts'
import { paintShapes } from '../../src-main/presentation/display-list/paint-shapes.ts'
import { createTopDownViewport } from '../../src-main/presentation/display-list/viewport.ts'
import { createArmyMarks, groupArmies } from '../../src-main/presentation/marks/army-marks.ts'
import { createNoteMarks } from '../../src-main/presentation/marks/note-marks.ts'
import { layOutPictureFrame } from '../../src-main/presentation/marks/picture-frame.ts'
import { createTileGridMark } from '../../src-main/presentation/marks/terrain-marks.ts'
import { measureText, nodeBackend } from '../../src-main/presentation/pictures/node-backend.ts'

const createViewport = (offsetY = 0) => ({
  width: 200,
  height: 200,
  projectionKey: {},
  visibleBounds: { left: 0, top: 0, right: 200, bottom: 200 },
  measureText,
  projectPoint: ([x, y]) => [x, y + offsetY, 1],
})

test('createTileGridMark covers each edge of each buildable tile exactly once', async () => {
  const [width, height] = [5, 4]
  const maskArbitrary = fc.uint8Array({ minLength: width * height, maxLength: width * height, max: 1 })
  await fc.assert(
    fc.property(maskArbitrary, (mask) => {
      const expected = new Set()
      mask.forEach((isBuildable, tile) => {
        const [x, y] = [tile % width, Math.floor(tile / width)]
        if (isBuildable)
          for (const edge of [`h${x},${y}`, `h${x},${y + 1}`, `v${x},${y}`, `v${x + 1},${y}`]) expected.add(edge)
      })
      const actual = createTileGridMark(createViewport(), { width, height }, mask).lines.flatMap(([from, to]) => {
        const [x, y, endX, endY] = [...from, ...to].map((pixels) => pixels / 32)
        return Array.from({ length: endX - x + endY - y }, (_, step) =>
          y === endY ? `h${x + step},${y}` : `v${x},${y + step}`,
        )
      })
      expect(actual.sort()).toEqual([...expected].sort())
    }),
    { seed: 1 },
  )
})

test('a note is projected once for each projection, and follows a new one', () => {
  const note = {
    id: 'a',
    kind: 'stroke',
    color: '#ff0000',
    text: '',
    points: [
      [20, 50],
      [180, 50],
    ],
  }
  function paintAndReadPixel(viewport, y) {
    const { context } = nodeBackend.createBitmap(200)
    paintShapes({ context, backend: nodeBackend }, viewport, createNoteMarks(viewport, [note]).shapes)
    return [...context.getImageData(100, y, 1, 1).data]
  }
  const viewport = createViewport()
  expect(paintAndReadPixel(viewport, 50)).toEqual([255, 0, 0, 255])
  expect(paintAndReadPixel({ ...createViewport(70), projectionKey: viewport.projectionKey }, 50)).toEqual([
    255, 0, 0, 255,
  ])
  expect(paintAndReadPixel(createViewport(70), 120)).toEqual([255, 0, 0, 255])
})

test("a reply's label starts with its author", () => {
  const getLabel = (reply) => {
    const note = { id: 'a', kind: 'text', color: '#ff0000', text: 'Why?', points: [[100, 100]], reply }
    return createNoteMarks(createViewport(), [note]).shapes.find(({ kind }) => kind === 'screenText').text
  }
  expect([{ author: 'Ann' }, { author: '' }, undefined].map(getLabel)).toEqual(['Ann: Why?', 'Why?', 'Why?'])
})

test.each(['threat', 'influence'])('each tick of the %s legend is at the level that its value is drawn in', (scale) => {
  const { ticks } = createOverlayLegend(scale, { playerName: 'A', targetLabel: 'Marine', isKnownView: false }).scale
  const values = Float32Array.from(ticks, ([, text]) => Number(text.replace(',', '')))
  const { levels } = createOverlayTint(encodeOverlay({ values, width: values.length, height: 1, cellSize: 8 }, scale))
  ticks.forEach(([fraction], index) => expect(Math.abs(255 * fraction - levels[index])).toBeLessThan(1.01))
})

test('layOutPictureFrame keeps long text inside the picture, and its scale bar has the stated length', () => {
  const longText = 'A long line of text. '.repeat(20)
  const kinds = Array.from({ length: 12 }, (_, index) => ['#ffffff', `Category number ${index}`])
  const { shapes, width, height } = layOutPictureFrame(
    { width: 500, height: 300, scale: 0.4, isPerspective: false, usesCells: false },
    { title: longText, subtitle: '가'.repeat(200), legend: [{ title: 'Legend', kinds }], notes: [longText] },
    measureText,
  )
  for (const { text, origin, size } of shapes.filter(({ align }) => align === 'left')) {
    expect(origin[0] + measureText(text, size)).toBeLessThan(width)
    expect(origin[1] + size / 2).toBeLessThan(height)
  }
  expect(shapes.map(({ text }) => text)).toContain('10 tiles')
  expect(shapes.map(({ data }) => data)).toContain(`M0 -5V0H-${10 * 32 * 0.4}V-5`)
})

test('army markers avoid other labels, and cover little of a small map while each player keeps one', () => {
  const viewport = createTopDownViewport([0, 0], [4096, 4096], 0.12, measureText)
  const type = findUnitType(BROOD_WAR, 'dragoon')
  const members = Array.from({ length: 9 }, (_, index) => ({
    type,
    position: [700 + 1300 * (index % 3), 900 + 1100 * Math.floor(index / 3)],
    ...(index < 8 ? { owner: 0, color: '#ff0000' } : { owner: 1, color: '#0000ff' }),
  })).flatMap((member) => [member, member, { ...member, ageSeconds: 1 }])
  const listMarkers = (labelBoxes) =>
    createArmyMarks(viewport, groupArmies(BROOD_WAR, members), { scale: 0.12, isEstimated: true, labelBoxes }).filter(
      ({ kind, stroke }) => kind === 'screenBox' && stroke,
    )

  const markers = listMarkers([])
  const area = markers.reduce((sum, { box }) => sum + (box.right - box.left) * (box.bottom - box.top), 0)
  expect(area / (viewport.width * viewport.height)).toBeLessThan(0.1)
  expect(new Set(markers.map(({ stroke }) => stroke.color)).size).toBe(2)
  expect(listMarkers([markers[0].box]).filter(({ box }) => hasOverlap(box, markers[0].box))).toEqual([])
})
