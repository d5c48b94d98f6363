// Models of map objects, and of types that have none of their own, in the notation of parse-model.ts.
export const NEUTRAL_MODELS: Readonly<Record<string, string>> = {
  mineral: `cylinder dark 0 0 0 12 1, cylinder team 0 1 0 10.4 1.5 9, rod glow 4.4 1.4 0 0 0 -1 22 1, rod team 3.6 1 1 0 -5 2 15 -8,
    rod glow 3.6 1 0 0 5 1 17 8, rod light 2.6 0.5 5 0 2 8 10 3, rod light 2.2 0.5 5 0 -3 8 8 -5`,
  geyser: `cylinder hull 0 0 0 10.4 5 6, cylinder team 0 5 0 6 0.2, ball green 0 5.5 0 5 2 5, ball team -1 9 1 2.4,
    ball team -2 12.5 2 1.5`,
  Watchtower: 'cylinder hull 0 0 0 10 3 7, rod*3 light 2 0.6 5 3 0 3 14 0 5 24 0, ball glow 0 22 0 3',
  Rocks: `box dark 0 0 0 20 3 20 0.9, ball hull -3 4 -4 6.5 7 5.5, ball hull 4 3 4 5.5 5 5.5, ball hull -4 3 5 4.5,
    ball hull 5 2.5 -5 4.4`,
  building: 'box hull 0 0 0 20 7 20 0.9, box team 0 7 0 16 3 16 0.7',
  unit: 'ball team 0 5 0 6 4 4, ball hull 6 6 0 2.6, rod*4 dark 1 0.8 2 4 2 4 0 4',
}
