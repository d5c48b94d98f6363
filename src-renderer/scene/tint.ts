/** In blending order, bottom first. */
export type TintSlot = 'terrain' | 'fog' | 'overlay'
