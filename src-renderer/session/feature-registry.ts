import { createContext } from 'svelte'

type FeatureClass<Feature> = new (...args: never[]) => Feature

/**
 * The state objects of one game's features, keyed by class. A lookup has to import the class, so every dependency
 * between features is visible to the import cycle check.
 */
export class FeatureRegistry {
  readonly #features = new Map<unknown, object>()

  add<Feature extends object>(feature: Feature): Feature {
    this.#features.set(feature.constructor, feature)
    return feature
  }

  get<Feature>(featureClass: FeatureClass<Feature>): Feature {
    const feature = this.#features.get(featureClass)
    if (!feature) throw new Error(`The feature ${featureClass.name} is not installed.`)
    return feature as Feature
  }
}

const [getFeatureContext, setContext] = createContext<() => FeatureRegistry>()

export const setFeatureContext = setContext

/** Returns a feature of the open game. Call it during the initialization of a component that is recreated per game. */
export const getFeature = <Feature>(featureClass: FeatureClass<Feature>): Feature =>
  getFeatureContext()().get(featureClass)
