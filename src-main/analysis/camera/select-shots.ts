/** Something to show, with its score at each step from `firstStep`. It cannot be shown at any other step. */
export interface ShotCandidate {
  readonly firstStep: number
  readonly scores: readonly number[]
}

/** A node of a linked list of shots, from the last to the first. */
interface Shot<Candidate> {
  readonly candidate: Candidate
  readonly firstStep: number
  readonly previous: Shot<Candidate> | null
}

/**
 * Returns the candidate to show at each step, so that the total score less `cutCost` for each change is maximal. Every
 * step must have a candidate. This is the Viterbi algorithm, in time linear in the number of scores.
 */
export function selectShots<Candidate extends ShotCandidate>(
  candidates: readonly Candidate[],
  stepCount: number,
  cutCost: number,
): Candidate[] {
  const candidatesByFirstStep = Map.groupBy(candidates, ({ firstStep }) => firstStep)
  let states: { candidate: Candidate; total: number; shot: Shot<Candidate> | null }[] = []
  let best: Omit<(typeof states)[number], 'candidate'> = { total: 0, shot: null }
  for (let step = 0; step < stepCount; step++) {
    for (const candidate of candidatesByFirstStep.get(step) ?? [])
      states.push({ candidate, total: -Infinity, shot: null })
    const [totalAfterCut, previous] = [best.total - cutCost, best.shot]
    states = states
      .filter(({ candidate }) => step < candidate.firstStep + candidate.scores.length)
      .map(({ candidate, total, shot }) => ({
        candidate,
        total: Math.max(total, totalAfterCut) + candidate.scores[step - candidate.firstStep],
        shot: total >= totalAfterCut ? shot : { candidate, firstStep: step, previous },
      }))
    best = states.reduce((a, b) => (b.total > a.total ? b : a))
  }
  const selection = new Array<Candidate>(stepCount)
  for (let { shot } = best, endStep = stepCount; shot; endStep = shot.firstStep, shot = shot.previous)
    selection.fill(shot.candidate, shot.firstStep, endStep)
  return selection
}
