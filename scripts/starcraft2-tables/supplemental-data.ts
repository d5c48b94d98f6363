// The types and upgrades to derive, and the facts about them that no catalog field states. Names are catalog ids.
import type { Trait } from '../../src-main/analysis/model/rules.ts'

const splitNames = (list: string): string[] => list.trim().split(/\s+/)

/** The types of a standard game, keyed by producer. Additional prerequisites follow a `+`. */
const TYPES_BY_PRODUCER: Readonly<Record<string, string>> = {
  SCV: `CommandCenter SupplyDepot Refinery Barracks+SupplyDepot EngineeringBay+CommandCenter Bunker+Barracks
    MissileTurret+EngineeringBay SensorTower+EngineeringBay GhostAcademy+Barracks Factory+Barracks Starport+Factory
    Armory+Factory FusionCore+Starport`,
  CommandCenter: 'SCV OrbitalCommand+Barracks PlanetaryFortress+EngineeringBay',
  Barracks: 'Marine Reaper Marauder+BarracksTechLab Ghost+GhostAcademy BarracksTechLab BarracksReactor',
  Factory: `Hellion HellionTank+Armory WidowMine Cyclone SiegeTank+FactoryTechLab Thor+Armory FactoryTechLab
    FactoryReactor`,
  Starport: `VikingFighter Medivac Liberator Raven+StarportTechLab Banshee+StarportTechLab Battlecruiser+FusionCore
    StarportTechLab StarportReactor`,
  Probe: `Nexus Pylon Assimilator Gateway+Pylon Forge+Pylon CyberneticsCore+Gateway PhotonCannon+Forge
    ShieldBattery+CyberneticsCore TwilightCouncil+CyberneticsCore Stargate+CyberneticsCore
    RoboticsFacility+CyberneticsCore TemplarArchive+TwilightCouncil DarkShrine+TwilightCouncil FleetBeacon+Stargate
    RoboticsBay+RoboticsFacility`,
  Nexus: 'Probe Mothership+FleetBeacon',
  Gateway: `Zealot Stalker+CyberneticsCore Sentry+CyberneticsCore Adept+CyberneticsCore HighTemplar+TemplarArchive
    DarkTemplar+DarkShrine`,
  HighTemplar: 'Archon',
  Stargate: 'Phoenix Oracle VoidRay Tempest+FleetBeacon Carrier+FleetBeacon',
  RoboticsFacility: 'Observer WarpPrism Immortal Colossus+RoboticsBay Disruptor+RoboticsBay',
  Drone: `Hatchery Extractor SpawningPool+Hatchery EvolutionChamber+Hatchery RoachWarren+SpawningPool
    BanelingNest+SpawningPool SpineCrawler+SpawningPool SporeCrawler+SpawningPool HydraliskDen+Lair Spire+Lair
    InfestationPit+Lair NydusNetwork+Lair LurkerDenMP+HydraliskDen UltraliskCavern+Hive`,
  Hatchery: 'Queen+SpawningPool Lair+SpawningPool',
  Lair: 'Hive+InfestationPit',
  Spire: 'GreaterSpire+Hive',
  NydusNetwork: 'NydusCanal',
  Larva: `Drone Overlord Zergling+SpawningPool Roach+RoachWarren Hydralisk+HydraliskDen Mutalisk+Spire Corruptor+Spire
    Infestor+InfestationPit SwarmHostMP+InfestationPit Viper+Hive Ultralisk+UltraliskCavern`,
  Zergling: 'Baneling+BanelingNest',
  Roach: 'Ravager',
  Hydralisk: 'LurkerMP+LurkerDenMP',
  Corruptor: 'BroodLord+GreaterSpire',
  Overlord: 'Overseer+Lair OverlordTransport+Lair',
}

/** Alternate modes of those types, summoned units, and units of earlier expansions. */
const OTHER_TYPES = splitNames(`
  SupplyDepotLowered CommandCenterFlying OrbitalCommandFlying BarracksFlying FactoryFlying StarportFlying TechLab Reactor
  RefineryRich SiegeTankSieged VikingAssault ThorAP WidowMineBurrowed LiberatorAG GhostAlternate MULE AutoTurret
  WarpGate AssimilatorRich WarpPrismPhasing ObserverSiegeMode MothershipCore OracleStasisTrap
  ExtractorRich SpineCrawlerUprooted SporeCrawlerUprooted CreepTumor CreepTumorQueen CreepTumorBurrowed
  OverseerSiegeMode DroneBurrowed QueenBurrowed ZerglingBurrowed BanelingBurrowed RoachBurrowed RavagerBurrowed
  HydraliskBurrowed LurkerMPBurrowed InfestorBurrowed SwarmHostBurrowedMP UltraliskBurrowed
  Larva Egg BanelingCocoon RavagerCocoon LurkerMPEgg BroodLordCocoon OverlordCocoon TransportOverlordCocoon
  LocustMP LocustMPFlying Broodling InfestorTerran Changeling ChangelingZealot ChangelingMarine ChangelingMarineShield
  ChangelingZergling ChangelingZerglingWings
  MineralField RichMineralField VespeneGeyser RichVespeneGeyser`)

/** Maps each produced type to its producer, followed by its other prerequisites. */
export const PREREQUISITES_BY_NAME = new Map(
  Object.entries(TYPES_BY_PRODUCER).flatMap(([producer, list]) =>
    splitNames(list).map((entry) => [entry.split('+')[0], [producer, ...entry.split('+').slice(1)]]),
  ),
)

/** Indexed by type id. */
export const TYPE_NAMES = [...PREREQUISITES_BY_NAME.keys(), ...OTHER_TYPES]

/** The upgrades of a standard game in any patch, without the level suffix. Indexed by upgrade id. */
export const UPGRADE_KEYS = splitNames(`
  TerranInfantryWeapons TerranInfantryArmors TerranVehicleWeapons TerranShipWeapons TerranVehicleAndShipArmors
  ProtossGroundWeapons ProtossGroundArmors ProtossAirWeapons ProtossAirArmors ZergMeleeWeapons ZergMissileWeapons
  ZergGroundArmors ZergFlyerWeapons ZergFlyerArmors HiSecAutoTracking LiberatorAGRangeUpgrade BansheeSpeed
  MedivacIncreaseSpeedBoost Charge AdeptPiercingAttack ExtendedThermalLance PhoenixRangeUpgrade GraviticDrive
  ObserverGraviticBooster VoidRaySpeedUpgrade zerglingmovementspeed zerglingattackspeed CentrificalHooks
  GlialReconstitution EvolveGroovedSpines EvolveMuscularAugments LurkerRange ChitinousPlating AnabolicSynthesis
  overlordspeed ProtossShields HighCapacityBarrels TempestGroundAttackUpgrade Stimpack ShieldWall PunisherGrenades
  PersonalCloaking BansheeCloak DrillClaws SmartServos TerranBuildingArmor BattlecruiserEnableSpecializations
  CycloneLockOnDamageUpgrade InterferenceMatrix WarpGateResearch BlinkTech PsiStormTech DarkTemplarBlinkUpgrade Burrow
  TunnelingClaws DiggingClaws NeuralParasite TerranVehicleAndShipWeapons TerranVehicleArmors TerranShipArmors
  hydraliskspeed NeosteelFrame ReaperSpeed HurricaneThrusters Frenzy MedivacCaduceusReactor RavenCorvidReactor
  RavenEnhancedMunitions EnhancedShockwaves InfestorEnergyUpgrade CarrierLaunchSpeedUpgrade MicrobialShroud`)

/** Types that the dump lacks. Each copies the row of its `template`. */
export const SUBSTITUTE_TYPES: Readonly<Record<string, { template: string; id: number }>> = {
  Egg: { template: 'Larva', id: 103 },
  RavagerCocoon: { template: 'BanelingCocoon', id: 687 },
}

/** Matches types that a player does not produce directly and that do not count as losses. */
export const NON_PLAYABLE_PATTERN =
  /^(MULE|AutoTurret|OracleStasis|CreepTumor|Locust|Broodling|InfestorTerran|Changeling|Larva|Egg)/

export const TRAIT_PATTERNS: Readonly<Partial<Record<Trait, RegExp>>> = {
  townHall: /^(CommandCenter|OrbitalCommand|PlanetaryFortress|Nexus|Hatchery|Lair|Hive)/,
  addon: /(TechLab|Reactor)$/,
  refinery: /^(Refinery|Assimilator|Extractor)/,
  canLift: /^(CommandCenter|OrbitalCommand|Barracks|Factory|Starport)(Flying)?$/,
  spreadsCreep: /^(Hatchery|Lair|Hive|CreepTumor.*)$/,
  needsCreep: /(Pool|Chamber|Warren|Nest|Crawler|Den|DenMP|Spire|Pit|Network|Cavern)$/,
  needsPower: /^(Gateway|WarpGate|Forge|Stargate)$|^(Cyber|Photon|Shield|Twilight|Robotics|Templar|DarkShrine|Fleet)/,
  givesPower: /^Pylon$/,
  mineral: /MineralField$/,
  geyser: /Geyser$/,
  worker: /^(SCV|Probe|Drone|DroneBurrowed)$/,
  transport: /^(Medivac|WarpPrism|WarpPrismPhasing|OverlordTransport)$/,
  detector: /^(MissileTurret|Raven|PhotonCannon|SporeCrawler)$|^(Observer|Overseer)/,
  cloaked: /^(DarkTemplar|Observer|OracleStasisTrap)|Burrowed/,
  canCloak: /^(Ghost|GhostAlternate|Banshee)$/,
  attacksOnlyBurrowed: /^(WidowMine|LurkerMP)(Burrowed)?$/,
  // Widow mines and disruptors survive their attack, but their cooldown exceeds the time that any unit takes to pass.
  suicide: /^(Baneling|WidowMine|WidowMineBurrowed|Disruptor)$/,
  tall: /^Colossus$/,
  egg: /^Larva$|Egg$|Cocoon$/,
  twoPerEgg: /^Zergling$/,
  invincible: /MineralField$|Geyser$/,
  underfoot: /^(SupplyDepotLowered|CreepTumor|OracleStasisTrap)/,
}

/** The label suffix of each alternate mode, keyed by the substring that identifies it in a type name. */
export const MODE_LABELS: Readonly<Record<string, string>> = {
  Burrowed: 'burrowed',
  Flying: 'flying',
  Uprooted: 'uprooted',
  Lowered: 'lowered',
  Rich: 'rich',
  Sieged: 'sieged',
  Assault: 'landed',
  AP: 'high impact',
  AG: 'defender',
  Alternate: 'alternate',
  Phasing: 'phasing',
  SiegeMode: 'watching',
}

/** Labels for types whose in-game name is ambiguous or is not the one that players use. */
export const LABEL_OVERRIDES: Readonly<Record<string, string>> = {
  BarracksTechLab: 'Barracks Tech Lab',
  BarracksReactor: 'Barracks Reactor',
  FactoryTechLab: 'Factory Tech Lab',
  FactoryReactor: 'Factory Reactor',
  StarportTechLab: 'Starport Tech Lab',
  StarportReactor: 'Starport Reactor',
  LurkerMPBurrowed: 'Lurker',
  Egg: 'Egg',
  OverlordTransport: 'Dropperlord',
}
