/** Detaches the buffer of `values`, which has length 0 afterwards. */
export function releaseArray(values: Uint8Array | Int32Array | undefined): void {
  if (values?.length) (values.buffer as ArrayBuffer).transfer(0)
}
