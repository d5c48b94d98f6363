import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { getBlockers } from '../../../src-main/analysis/routes/ground/blockers.ts'
import { InfluenceModel } from '../../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { createSnapshot } from '../../../src-main/analysis/tracking/snapshot.ts'
import { CLOAKED, COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { VisionModel } from '../../../src-main/analysis/vision/vision-model.ts'
import { getFrameView } from '../../../src-main/operations/frame-view.ts'
import { renderFieldPicture } from '../../../src-main/presentation/pictures/moment-picture.ts'
import { getVisibleUnits } from '../../../src-renderer/units/visible-units.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'

const PLAYERS = [{ team: 1 }, { team: 1 }, { team: 2 }]
const [HOME_POSITION, FAR_POSITION] = [
  [100, 100],
  [1504, 1504],
]
const VIEWPOINT = { frame: 600, player: 0, view: 'known' }

const createTeamMatch = (units, visionShares = []) => ({
  ...createMatch([createUnit(0, 'marine', HOME_POSITION), ...units], { players: PLAYERS }),
  visionShares,
})
const createShares = (startFrame, endFrame) => [
  { frame: startFrame, slot: 1, viewerSlots: [0] },
  { frame: endFrame, slot: 1, viewerSlots: [] },
]

/** Returns the position and the last-seen frame of each unit of the ally that the window draws. */
function listDrawnAllies(match, frame) {
  const { rules } = match
  const analysis = { match, rules, wallRules: BROOD_WAR_WALL_RULES, vision: new VisionModel(match) }
  const view = getFrameView(analysis, { viewpoint: { ...VIEWPOINT, frame } })
  const game = { rules, player: 0, players: match.players, findPlayer: () => match.players[0], getPlayerColor: String }
  return getVisibleUnits(game, view)
    .filter(({ owner }) => owner === 1)
    .map(({ position, lastSeenFrame }) => [position, lastSeenFrame])
}

describe('an ally who shares no vision', () => {
  it('is drawn while it shares vision, even if cloaked, and remembered afterwards', () => {
    const keyframes = [{ frame: 480 }, { frame: 500, position: [900, 1500] }]
    const wraith = createUnit(1, 'wraith', FAR_POSITION, { flags: COMPLETED | CLOAKED, keyframes })
    const match = createTeamMatch([wraith], createShares(240, 470))
    expect([200, 300, 600].map((frame) => listDrawnAllies(match, frame))).toEqual([
      [],
      [[FAR_POSITION, undefined]],
      [[FAR_POSITION, 456]],
    ])
  })

  it('blocks a route only with the buildings that were seen', () => {
    const depots = [createUnit(1, 'Supply Depot', FAR_POSITION), createUnit(1, 'Supply Depot', [240, 128])]
    const match = createTeamMatch(depots)
    const listPositions = (view) =>
      getBlockers(match, new VisionModel(match), { ...VIEWPOINT, view }).map(({ position }) => position)
    expect([listPositions('known'), listPositions('everything').length]).toEqual([[[240, 128]], 2])
  })

  it('adds influence only with the units that were seen, and is no enemy', () => {
    const computeValues = (units) =>
      new InfluenceModel(createTeamMatch(units)).computeField({ ...VIEWPOINT, layer: 'general' }).values
    const nearMarine = createUnit(1, 'marine', [200, 100])
    expect(computeValues([createUnit(1, 'marine', FAR_POSITION)])).toEqual(computeValues([]))
    expect(computeValues([nearMarine])).toEqual(computeValues([createUnit(0, 'marine', [200, 100])]))
    const vision = new VisionModel(createTeamMatch([nearMarine]))
    expect([vision.getKnownEnemies(VIEWPOINT), vision.getFirstSightings(0)]).toEqual([[], []])
  })

  it('draws no splash while out of sight', () => {
    const whatIf = [{ type: getUnitType('Terran_Siege_Tank_Siege_Mode').id, position: [1200, 1504] }]
    const countSources = (match) => new ThreatModel(match).getSources({ ...VIEWPOINT, layer: 'ground', whatIf }).length
    const ally = createUnit(1, 'marine', FAR_POSITION)
    const baseCount = countSources(createTeamMatch([]))
    expect(countSources(createTeamMatch([ally], createShares(0, 900)))).toBeGreaterThan(baseCount)
    expect(countSources(createTeamMatch([ally]))).toBe(baseCount)
  })

  it('is not in a picture while out of sight', () => {
    const field = { width: 64, height: 64, cellSize: 32, values: new Float32Array(64 * 64) }
    const renderPicture = (units) => {
      const match = createTeamMatch(units)
      const layer = { field, kind: 'threat', title: 'Title', subtitle: '' }
      return Buffer.from(renderFieldPicture({ match, threat: new ThreatModel(match) }, VIEWPOINT, layer))
    }
    expect(renderPicture([createUnit(1, 'marine', FAR_POSITION)]).equals(renderPicture([]))).toBe(true)
  })
})

/**
 * Reference for unarmed, uncloaked units on open ground: replays every second from the start, and tests each pair of
 * units. Returns [unit, position, observedFrame] for the units of the players other than slot 0 that it must observe.
 */
function computeReferenceUnits({ tracks, rules, visionShares }, endFrame) {
  const sampleFrames = Array.from({ length: Math.ceil(endFrame / 24) }, (_, second) => 24 * second)
  const memory = new Map()
  let isSource
  for (const frame of [...sampleFrames, endFrame]) {
    isSource = (slot) =>
      slot === 0 ||
      visionShares.findLast((share) => share.slot === slot && share.frame <= frame)?.viewerSlots.includes(0)
    const { unit, owner, type, x, y } = createSnapshot(tracks, frame)
    const isVisible = ([targetX, targetY]) =>
      owner.some(
        (slot, row) =>
          isSource(slot) &&
          Math.hypot((targetX >> 5) - (x[row] >> 5), (targetY >> 5) - (y[row] >> 5)) <=
            rules.units[type[row]].sight / 32 + 1.5,
      )
    for (const [key, [, position]] of memory) if (isVisible(position) || isSource(tracks.owner[key])) memory.delete(key)
    for (const [row, key] of unit.entries())
      if (isVisible([x[row], y[row]])) memory.set(key, [key, [x[row], y[row]], frame])
  }
  const isObserved = (slot) => slot === 2 || !isSource(slot)
  return [...memory.values()].filter(([key]) => isObserved(tracks.owner[key])).sort(([a], [b]) => a - b)
}

it('sees, remembers and forgets allies and enemies as the reference does, in any order of queries', async () => {
  const position = fc.tuple(fc.integer({ min: 20, max: 1300 }), fc.integer({ min: 20, max: 1300 }))
  const unit = fc.tuple(fc.nat(2), position, fc.array(position, { maxLength: 4 })).map(([owner, start, path]) =>
    createUnit(owner, 'overlord', start, {
      keyframes: path.map((point, index) => ({ frame: 150 * (index + 1), position: point })),
    }),
  )
  const share = fc.record({ frame: fc.nat(600), slot: fc.constantFrom(1, 1, 2), viewerSlots: fc.subarray([0, 1]) })
  const property = fc.property(
    fc.array(unit, { minLength: 3, maxLength: 8 }),
    fc.array(share, { maxLength: 5 }),
    fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 3, maxLength: 3 }),
    (units, shares, frames) => {
      const match = createTeamMatch(
        units,
        shares.toSorted((a, b) => a.frame - b.frame),
      )
      const vision = new VisionModel(match)
      for (const frame of frames) {
        const knownUnits = vision.getKnownUnits({ ...VIEWPOINT, frame, memoryHalfLife: Infinity })
        expect(knownUnits.map((known) => [known.unit, known.position, known.observedFrame])).toEqual(
          computeReferenceUnits(match, frame),
        )
      }
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 150 })
})
