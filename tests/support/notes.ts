const DEFAULT_POINTS_BY_KIND = {
  text: [[300, 300]],
  arrow: [
    [300, 300],
    [500, 400],
  ],
  circle: [
    [600, 600],
    [700, 600],
  ],
  stroke: [
    [300, 700],
    [340, 720],
    [380, 700],
  ],
  route: [
    [200, 200],
    [600, 300],
    [900, 900],
  ],
}

export const NOTE_KINDS = Object.keys(DEFAULT_POINTS_BY_KIND)

export function createNote(id, { kind = 'arrow', points = DEFAULT_POINTS_BY_KIND[kind], ...overrides } = {}) {
  const routeFields = { pointTexts: points.map(() => ''), unit: 'Terran_Marine', snap: false, snapped: null }
  const commonFields = { id, kind, points, belongsTo: 'replay', span: [0, 100], color: '#ffe14d', text: '' }
  return { ...commonFields, ...(kind === 'route' && routeFields), ...overrides }
}

export const createStep = (id, replay, overrides = {}) => ({
  id,
  replay,
  frame: 0,
  player: null,
  camera: { target: [500, 500], distance: 2000, turn: 0, tilt: 0.5, aspect: 1.5 },
  layers: {
    ...{ overlay: 'threat', threatLayer: 'ground', influenceLayer: 'general', decay: 0.5, momentum: 0.5 },
    ...{ frontLine: true, known: false, activeThreat: false, threatMemory: false, memoryHalfLife: 30 },
    ...{ terrain: 'natural', relief: 'both', flat: false, units: true, chokes: false, bases: false },
  },
  planning: {
    ...{ unit: 'Terran_Marine', from: null, to: null, via: [], zones: [], whatIf: [] },
    ...{ planner: 'safest', caution: 1, influence: 'ignore', goalToFriendly: false, alternatives: false },
  },
  move: null,
  wall: null,
  marker: null,
  computedRoute: null,
  notes: [],
  caption: '',
  ...overrides,
})

export const createDrillAttempt = (id, overrides = {}) => ({
  id,
  drill: {
    id: 'drill',
    kind: 'route',
    frame: 0,
    player: 0,
    unit: 'Terran_Marine',
    actual: DEFAULT_POINTS_BY_KIND.route,
  },
  answer: { kind: 'route', via: [[400, 400]] },
  answeredAt: 1,
  score: 0.5,
  author: null,
  ...overrides,
})
