import type { Attachment } from 'svelte/attachments'
import uPlot from 'uplot'
import 'uplot/dist/uPlot.min.css'

export interface PlotContent {
  readonly frames: Int32Array
  /** The top of the vertical scale. */
  readonly maxValue: number
  /** Drawn in this order. */
  readonly lines: readonly {
    readonly values: Float32Array
    readonly color: string
    readonly width: number
    readonly isDashed?: boolean
  }[]
  readonly band?: { readonly low: Float32Array; readonly high: Float32Array; readonly color: string }
}

const DASH_PIXELS = [4, 3]

/** Draws `content` over the whole element, with no axes, so that a fraction of its width is that fraction of the game. */
export const attachPlot =
  ({ frames, maxValue, lines, band }: PlotContent): Attachment<HTMLElement> =>
  (element) => {
    const getSize = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    })
    const bandEdges = band ? [band.high, band.low] : []
    const points = { show: false }
    const options: uPlot.Options = {
      ...getSize(),
      padding: [1, 0, 1, 0],
      legend: { show: false },
      cursor: { show: false },
      axes: [{ show: false }, { show: false }],
      scales: { x: { time: false }, y: { range: [0, maxValue] } },
      series: [
        {},
        ...bandEdges.map(() => ({ stroke: 'transparent', points })),
        ...lines.map(({ color, width, isDashed }) => ({
          stroke: color,
          width,
          points,
          dash: isDashed ? DASH_PIXELS : [],
        })),
      ],
      bands: band ? [{ series: [1, 2], fill: band.color }] : [],
    }
    const plot = new uPlot(options, [frames, ...bandEdges, ...lines.map(({ values }) => values)], element)
    const observer = new ResizeObserver(() => plot.setSize(getSize()))
    observer.observe(element)
    return () => {
      observer.disconnect()
      plot.destroy()
    }
  }
