// The types of the source data from which the unit table is derived.

export interface WeaponRecord {
  damage: number
  bonusPerUpgrade: number
  factor: number
  cooldown: number
  minRange: number
  maxRange: number
  damageType: string
}

export interface UnitRecord {
  id: number
  name: string
  race: string
  minerals: number
  gas: number
  buildFrames: number
  supply: number
  supplyProvided: number
  hp: number
  shields: number
  armor: number
  size: string
  speed: number
  sight: number
  tiles: [number, number]
  box: [number, number, number, number]
  builtBy: string
  requires: string[]
  traits: string[]
  groundHits: number
  airHits: number
  groundWeapon: WeaponRecord | null
  airWeapon: WeaponRecord | null
}

interface Cost {
  minerals: number
  gas: number
  frames: number
}

interface ResearchRecord {
  id: number
  name: string
  at: string
}

export interface SourceData {
  units: UnitRecord[]
  upgrades: (ResearchRecord & { levels: Cost[] })[]
  techs: (ResearchRecord & Cost)[]
}
