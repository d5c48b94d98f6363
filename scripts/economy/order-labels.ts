// Labels orders from the engine's series. The amount spent between two samples is exact; which orders spent it is not.
import { ECONOMY_STEP_FRAMES } from '../../src-main/analysis/economy/economy.ts'
import type { OrderModelName } from '../../src-main/analysis/games/broodwar/economy/economy-model.ts'
import type { SpendingOrder } from '../../src-main/analysis/games/broodwar/economy/spending-orders.ts'
import type { LabeledInput } from './corpus.ts'

export type OrderLabels = Record<OrderModelName, boolean>

/** A building may be paid for at any time within this long after its command. */
const MAX_BUILD_DELAY_FRAMES = 720
/** Log-likelihood penalties for spending that one building explains, and that nothing does. */
const [BUILDING_PENALTY, UNEXPLAINED_PENALTY] = [2, 7]
const MAX_COMBINATION_COUNT = 2000

const getLogOdds = ({ posterior }: SpendingOrder): number => Math.log((posterior + 0.05) / (1.05 - posterior))

/** Returns the most likely subset of `orders` that costs `minerals` and `gas`, with at most one of `buildOrders`. */
function findPaidOrders(
  orders: readonly SpendingOrder[],
  buildOrders: readonly SpendingOrder[],
  minerals: number,
  gas: number,
): SpendingOrder[] {
  let combinations = [{ paid: [] as SpendingOrder[], minerals, gas, score: 0 }]
  for (const group of Map.groupBy(orders, (order) => `${order.minerals} ${order.gas}`).values()) {
    group.sort((a, b) => b.posterior - a.posterior)
    combinations = combinations.slice(0, MAX_COMBINATION_COUNT).flatMap((combination) => {
      const extensions = [combination]
      for (const order of group) {
        const { paid, minerals, gas, score } = extensions[extensions.length - 1]
        if (order.minerals > minerals || order.gas > gas) break
        extensions.push({
          paid: [...paid, order],
          minerals: minerals - order.minerals,
          gas: gas - order.gas,
          score: score + getLogOdds(order),
        })
      }
      return extensions
    })
  }
  const getScore = ({ minerals, gas, score }: (typeof combinations)[number]): number => {
    if (!minerals && !gas) return score
    return (
      score -
      (buildOrders.some((order) => order.minerals === minerals && order.gas === gas)
        ? BUILDING_PENALTY
        : UNEXPLAINED_PENALTY)
    )
  }
  return combinations.reduce((best, combination) => (getScore(combination) > getScore(best) ? combination : best)).paid
}

/** Returns the labels of each of `input.orders`. Build orders, and orders after the engine's last sample, have none. */
export function labelOrders({ input: { orders }, truth }: LabeledInput): (OrderLabels | undefined)[] {
  const labels = new Map<SpendingOrder, OrderLabels>()
  const buildOrders = orders.filter(({ kind }) => kind === 'build')
  const instantOrders = orders.filter(({ kind }) => kind !== 'build')
  for (const [sample, sampleOrders] of Map.groupBy(instantOrders, ({ frame }) =>
    Math.floor(frame / ECONOMY_STEP_FRAMES),
  )) {
    if (sample + 1 >= truth.minerals.length) continue
    const getChange = (values: readonly number[]): number => values[sample + 1] - values[sample]
    const [mineralIncome, gasIncome] = [getChange(truth.mineralsGathered), getChange(truth.gasGathered)]
    const sampleFrame = sample * ECONOMY_STEP_FRAMES
    const paidOrders = findPaidOrders(
      sampleOrders,
      buildOrders.filter(
        ({ commandFrame }) =>
          commandFrame < sampleFrame + ECONOMY_STEP_FRAMES && commandFrame > sampleFrame - MAX_BUILD_DELAY_FRAMES,
      ),
      mineralIncome - getChange(truth.minerals),
      gasIncome - getChange(truth.gas),
    )
    let [minerals, gas] = [truth.minerals[sample], truth.gas[sample]]
    // A rejected order is compared with the bank after every payment of the interval: which of two equal orders was
    // the paid one is unknown.
    for (const order of paidOrders) [minerals, gas] = [minerals - order.minerals, gas - order.gas]
    for (const order of sampleOrders) {
      const paid = paidOrders.includes(order)
      const fraction = (order.frame - sampleFrame) / ECONOMY_STEP_FRAMES
      labels.set(order, {
        paid,
        mineralShortage: !paid && minerals + fraction * mineralIncome < order.minerals,
        gasShortage: !paid && gas + fraction * gasIncome < order.gas,
      })
    }
  }
  return orders.map((order) => labels.get(order))
}
