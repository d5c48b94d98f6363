/** A reactive value that a feature reads and that features installed later supply, which inverts the dependency. */
export class ExtensionPoint<Value> {
  #providers = $state.raw<readonly (() => Value | null)[]>([])

  /** The first non-null result of the providers, in registration order. */
  readonly value: Value | null = $derived(
    this.#providers.reduce<Value | null>((value, getValue) => value ?? getValue(), null),
  )

  addProvider(getValue: () => Value | null): void {
    this.#providers = [...this.#providers, getValue]
  }
}
