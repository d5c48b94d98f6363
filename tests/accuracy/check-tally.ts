/** Counts the passes of named checks, for each set of games. */
export class CheckTally {
  #resultsByCheck = new Map()
  #setNames = new Set()
  #isVerbose
  #game

  /** With `isVerbose`, each result is printed as it is recorded. */
  constructor(isVerbose = false) {
    this.#isVerbose = isVerbose
  }

  selectGame(setName, id) {
    this.#setNames.add(setName)
    this.#game = { setName, id }
  }

  record(check, isPassed, detail = '') {
    this.#resultsByCheck.getOrInsert(check, []).push({ setName: this.#game.setName, isPassed })
    if (this.#isVerbose) console.log(this.#game.id, check, isPassed ? 'yes' : 'NO', detail)
  }

  /** Prints a column for each set, and one for all of them together. */
  print() {
    const columns = [
      ...[...this.#setNames].map((name) => [name]),
      ...(this.#setNames.size > 1 ? [[...this.#setNames]] : []),
    ]
    const printRow = (title, cells) =>
      console.log(
        title.padEnd(60) +
          cells
            .map((cell) => cell.padEnd(18))
            .join('')
            .trimEnd(),
      )
    printRow(
      '',
      columns.map((names) => names.join(' + ')),
    )
    for (const check of [...this.#resultsByCheck.keys()].sort()) {
      const formatCell = (names) => {
        const results = this.#resultsByCheck.get(check).filter(({ setName }) => names.includes(setName))
        const passCount = results.filter(({ isPassed }) => isPassed).length
        return results.length > 0
          ? `${passCount} of ${results.length}, ${Math.round((100 * passCount) / results.length)}%`
          : 'none'
      }
      printRow(check, columns.map(formatCell))
    }
  }
}
