import { MultiBar, Presets } from 'cli-progress'
import type { Progress } from '../../operations/job-context.ts'
import { terminalState } from './terminal.ts'

type ShowProgress = (progress: Progress) => void

/** Runs `task` with a progress bar on stderr, unless stderr is not a TTY. */
export async function runWithProgressBar<Result>(
  task: (showProgress: ShowProgress) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return task(() => undefined)
  // Uses MultiBar because SingleBar, on stopping, clears the line where it started, which may by then contain a
  // message.
  const format = '{bar} {percentage}%  {label}'
  const bars = new MultiBar({ format, barsize: 30, clearOnComplete: true, linewrap: true }, Presets.shades_classic)
  const bar = bars.create(1, 0, { label: '' })
  terminalState.isProgressBarVisible = true
  try {
    return await task(({ label, done, total }) => {
      bar.update(total && done / total, { label })
      // Renders explicitly, because a task that blocks the event loop prevents the bar's own timer from firing.
      bars.update()
    })
  } finally {
    bars.stop()
    terminalState.isProgressBarVisible = false
  }
}
