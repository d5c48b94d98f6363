import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { createSeededRandom } from './random.ts'
import { ScriptedGame } from './scripted-game.ts'

export const FRAMES_PER_MINUTE = 60 * BROOD_WAR.framesPerSecond

/** Creates a replay in which two players each keep 60 dragoons moving, and lose one for each that they train. */
export function createLongReplay(minutes) {
  const random = createSeededRandom(1)
  const game = new ScriptedGame(['Protoss', 'Protoss'], { map: { width: 128, height: 128 } })
  const sides = game.players.map(({ workers }, slot) => ({
    army: [],
    gateways: Array.from({ length: 8 }, (_, index) => {
      game.issueCommands(100 * index, slot, workers[0], {
        kind: 'build',
        order: 31,
        type: 'Gateway',
        tile: [20 + 80 * slot, 20 + 4 * index],
      })
      return game.allocateTag()
    }),
  }))
  for (let round = 0, frame = 2000; frame < minutes * FRAMES_PER_MINUTE; round++, frame += 100) {
    sides.forEach(({ army, gateways }, slot) => {
      if (army.length === 68) game.freeTag(army.shift())
      game.issueCommands(frame, slot, gateways[round % 8], { kind: 'train', type: 'Dragoon' })
      army.push(game.allocateTag())
      for (let firstIndex = 0; firstIndex + 12 <= army.length - 8; firstIndex += 12) {
        const position = [0, 1].map(() => Math.floor(1000 + 2000 * random()))
        game.issueCommands(frame + firstIndex, slot, army.slice(firstIndex, firstIndex + 12), {
          kind: 'targetedOrder',
          order: 14,
          position,
        })
      }
    })
  }
  return game.toReplayBytes(Math.round(minutes * FRAMES_PER_MINUTE))
}
