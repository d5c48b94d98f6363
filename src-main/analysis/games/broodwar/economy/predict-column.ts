import type { Columns } from './columns.ts'
import type { EconomyModel, SampleModelName } from './economy-model.ts'

/** A correction is predicted at every such sample and interpolated between. */
const CORRECTION_STRIDE = 5

/** Evaluates a model at every `stride`-th sample that `isEligible`, and interpolates. Other samples get 0. */
export function predictColumn(
  model: EconomyModel,
  modelName: SampleModelName,
  columns: Columns,
  isEligible: (sample: number) => boolean = () => true,
  stride = CORRECTION_STRIDE,
): Float32Array {
  const predictRow = model.getRowPredictor(modelName, Object.keys(columns))
  const arrays = Object.values(columns)
  const row = new Float32Array(arrays.length)
  const predictions = new Float32Array(arrays[0].length)
  for (let sample = 0; sample < predictions.length; sample += stride) {
    let prediction = 0
    if (isEligible(sample)) {
      for (let index = 0; index < arrays.length; index++) row[index] = arrays[index][sample]
      prediction = predictRow(row, sample)
    }
    for (let other = sample; other < Math.min(sample + stride, predictions.length); other++)
      predictions[other] = prediction
    for (let offset = 1; offset < stride && sample; offset++)
      predictions[sample - offset] += (prediction - predictions[sample - stride]) * (1 - offset / stride)
  }
  return predictions
}
