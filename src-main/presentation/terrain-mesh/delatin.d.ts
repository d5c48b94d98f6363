declare module 'delatin' {
  export default class Delatin {
    constructor(heights: ArrayLike<number>, width: number, height: number)
    readonly coords: number[]
    readonly triangles: number[]
    refine(): void
    getMaxError(): number
  }
}
