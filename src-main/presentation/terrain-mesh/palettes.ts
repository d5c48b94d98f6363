export type Rgb = readonly [number, number, number]

export interface Palette {
  /** Low, middle and high ground. Lightness increases with level, so the order is visible without color vision. */
  readonly levels: readonly [Rgb, Rgb, Rgb]
  readonly ramp: Rgb
  /** Walkable but unbuildable ground. */
  readonly unbuildable: Rgb
  readonly rock: Rgb
  readonly shallowWater: Rgb
  readonly deepWater: Rgb
  /** The fine patterns of walkable ground and of what lies below it. */
  readonly ground: 'grass' | 'dirt' | 'sand' | 'ice' | 'plates' | 'paving'
  readonly liquid: 'water' | 'lava' | 'space'
}

export const parseColor = (hex: string): Rgb =>
  [0, 2, 4].map((offset) => parseInt(hex.slice(offset, offset + 2), 16)) as [number, number, number]

function parsePalette(hexColors: string, ground: Palette['ground'], liquid: Palette['liquid']): Palette {
  const [low, middle, high, ramp, unbuildable, rock, shallowWater, deepWater] = hexColors.split(' ').map(parseColor)
  return { levels: [low, middle, high], ramp, unbuildable, rock, shallowWater, deepWater, ground, liquid }
}

const PALETTES: Record<string, Palette> = {
  // Order: low, middle, high, ramp, unbuildable, rock, shallow water, deep water.
  badlands: parsePalette('6f6250 94866a b5aa8d cdbb8e 565a44 4d453d 2f6072 132c3e', 'dirt', 'water'),
  platform: parsePalette('4c5564 6f7a8a 9aa5b2 c2b98f 4b5660 363c49 141a2c 05070f', 'plates', 'space'),
  install: parsePalette('5a5e66 7c8189 a3a8ad c2b98f 4c5158 33363d 15171d 07080b', 'plates', 'space'),
  ashworld: parsePalette('5a5453 7e7572 a39a93 c9b490 4d4142 2b2527 9c3d17 3d130a', 'dirt', 'lava'),
  jungle: parsePalette('4f6b43 7d9159 aab183 cbbd8b 5b5b41 45473a 2b6a78 11303f', 'grass', 'water'),
  desert: parsePalette('94744e b6976a d3bc91 e6d7ad 77593f 5e4633 3a3a3c 17171c', 'sand', 'water'),
  ice: parsePalette('8195a6 a9bac6 d3dde3 cfc59f 6b7f7e 566372 35678c 14304f', 'ice', 'water'),
  twilight: parsePalette('4e5470 737a97 9fa5bb c4b9a3 4c4763 2c2b3e 27507c 0f1e3d', 'paving', 'water'),
  city: parsePalette('5c6364 828987 adb0a8 c6bb93 4d5a4d 30343a 21404f 0c1822', 'plates', 'water'),
  temple: parsePalette('5d6a52 8c8d66 bab087 d6c897 50604a 434a40 24606e 0e2a38', 'paving', 'water'),
  void: parsePalette('56494f 7d6c72 a8989a c9b7a0 54383f 382d35 43182a 14070f', 'dirt', 'lava'),
  unknown: parsePalette('686e73 848a8e a3a8ab c2b98f 5a6065 3a3e43 15171d 07080b', 'plates', 'space'),
}

/**
 * Maps StarCraft II's tilesets (over a hundred, mostly named after a few planets) to palettes. The first matching
 * pattern applies.
 */
const TILESET_PATTERNS: readonly [RegExp, palette: string][] = [
  [/Ice|Snow|Braxis/, 'ice'],
  [/Void|Slayn(?!Grass)/, 'void'],
  [/Char|Redstone|Redstorm|Volcano|NewFolsom/, 'ashworld'],
  [/Desert|Xil|Typhon|Wastes/, 'desert'],
  [/Shakuras|Ulnar|Ulaan|XelNaga|Endion|Zhakul|Monlyth/, 'twilight'],
  [/Platform|Castanar|Avernus|Station|Starship|Cybros|Spear/, 'platform'],
  [/Lab|Compound|Prison|Valhalla|Umoja|Interior/, 'install'],
  [/Aiur|Protoss/, 'temple'],
  [/Jungle|Zerus|BelShir|Agria|Haven|PortZion|Grass|Tyrador/, 'jungle'],
  [/City|Korhal|Tarsonis|Elsecaro/, 'city'],
]

export function getPalette(tileset: string): Palette {
  const paletteName = TILESET_PATTERNS.find(([pattern]) => pattern.test(tileset))?.[1] ?? tileset
  return PALETTES[Object.hasOwn(PALETTES, paletteName) ? paletteName : 'badlands']
}
