import { readFileSync } from 'node:fs'
import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import { findUnitType } from '../../../src-main/analysis/model/unit-types.ts'
import { renderRoutePicture } from '../../../src-main/presentation/pictures/moment-picture.ts'
import { cropMapGrids } from '../../../src-main/presentation/pictures/tile-region.ts'
import { renderWallPicture } from '../../../src-main/presentation/pictures/wall-picture.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { SAMPLE_REPLAY_PATH } from '../../support/command-line.ts'

const analysis = new GameAnalysis(readFileSync(SAMPLE_REPLAY_PATH))
const { rules, wallRules } = analysis
const { map } = analysis.terrain
const getTypeId = (name) => findUnitType(rules, name).id

/** The map's top-left corner in a picture whose title and subtitle are one line each. */
const MAP_ORIGIN = [46, 90]

function getPixelColor({ data, width, channels }, position, scale) {
  const [x, y] = position.map((coordinate, axis) => Math.floor(MAP_ORIGIN[axis] + coordinate * scale))
  const offset = channels * (y * width + x)
  return [...data.subarray(offset, offset + 3)]
}

test('renderRoutePicture draws the route on its path and tints only pixels within threat range', () => {
  const viewpoint = { frame: 0, player: null, whatIf: [{ type: getTypeId('missile turret'), position: [2000, 2000] }] }
  const query = { from: [1000, 1000], to: [3000, 1000], unit: getTypeId('dropship'), viewpoint }
  const image = decode(
    renderRoutePicture(analysis, query, analysis.planner.planRoute(query), { title: '', subtitle: '' }),
  )
  const [onRoute, inRange, outOfRange] = [
    [2000, 1000],
    [2150, 2000],
    [2400, 2000],
  ].map((point) => getPixelColor(image, point, 0.25))
  expect(onRoute).toEqual([0x4f, 0xe0, 0xc4])
  expect(inRange[0]).toBeGreaterThan(inRange[1] + 20)
  expect(outOfRange[0]).toBeLessThan(outOfRange[1] + 10)
})

test('renderWallPicture draws markup in the title as text, is deterministic and accepts elements far outside the image', () => {
  const setting = { map, rules, wallRules, start: map.starts[0].tile }
  const leaks = [
    {
      position: [40, 40],
      gap: 17,
      way: [
        [4000, 3000],
        [4050, 3050],
      ],
    },
  ]
  const renderWithTitle = (title) =>
    renderWallPicture(setting, {
      title,
      subtitle: '',
      leaks,
      buildings: [{ type: getTypeId('barracks'), tile: [0, 0] }],
    })
  const [markupPng, repeatedPng, untitledPng] = [
    renderWithTitle('</text><a & "\0'),
    renderWithTitle('</text><a & "\0'),
    renderWithTitle(''),
  ]
  expect(Buffer.compare(markupPng, repeatedPng)).toBe(0)
  expect(Buffer.compare(markupPng, untitledPng)).not.toBe(0)
  const buildingColor = getPixelColor(decode(markupPng), [100, 72], 1.5)
  for (const [channel, expected] of [0x2f, 0x6f, 0xb8].entries())
    expect(Math.abs(buildingColor[channel] - expected)).toBeLessThan(25)
})

test('cropMapGrids keeps the value of each cell, tile and corner of the region', () => {
  const heights = Float32Array.from({ length: (map.width + 1) * (map.height + 1) }, (_, corner) => corner)
  const playable = [
    [320, 640],
    [3200, 3200],
  ]
  const cropped = cropMapGrids({ ...map, heights, playable }, { topLeft: [7, 20], size: [40, 30] })
  const getExpected = (grid, sourceWidth, width, [left, top], length) =>
    Array.from({ length }, (_, index) => grid[(top + Math.floor(index / width)) * sourceWidth + left + (index % width)])
  expect([...cropped.walkable]).toEqual(getExpected(map.walkable, 4 * map.width, 160, [28, 80], 160 * 120))
  expect([...cropped.buildable]).toEqual(getExpected(map.buildable, map.width, 40, [7, 20], 40 * 30))
  expect([...cropped.groundCover]).toEqual(getExpected(map.groundCover, map.width, 40, [7, 20], 40 * 30))
  expect(cropped.playable).toEqual([
    [96, 0],
    [2976, 2560],
  ])
  expect([...cropped.heights]).toEqual(getExpected(heights, map.width + 1, 41, [7, 20], 41 * 31))
})
