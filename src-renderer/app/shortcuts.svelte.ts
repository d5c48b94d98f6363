import { untrack } from 'svelte'
import { formatText } from '../ui/format-text.ts'

export interface Shortcut {
  /** The key binding, such as `Space`, `R`, `Shift+ArrowLeft` or `Mod+O`. Mod is Ctrl, or ⌘ on macOS. */
  readonly keys: string
  readonly label: string
  /** Returning false passes the key on to the matching shortcut that was registered earlier. */
  run(): unknown
}

export interface ShortcutGroup {
  readonly title: string
  readonly shortcuts: readonly Shortcut[]
  /** Set for a page that covers the game. It disables every group that is neither exclusive nor global. */
  readonly isExclusive?: boolean
  readonly isGlobal?: boolean
}

let groups = $state.raw<readonly ShortcutGroup[]>([])
export const getShortcutGroups = (): readonly ShortcutGroup[] => groups

/** Registers `shortcuts` under `title` for the lifetime of the calling component or effect. */
export function addShortcuts(
  title: string,
  shortcuts: readonly Shortcut[],
  options: Pick<ShortcutGroup, 'isExclusive' | 'isGlobal'> = {},
): void {
  const group = { title, shortcuts, ...options }
  $effect(() => {
    untrack(() => (groups = [...groups, group]))
    // Deferred to a microtask, because a teardown reads the state from before the change that triggered it.
    return () => queueMicrotask(() => (groups = groups.filter((candidate) => candidate !== group)))
  })
}

/** Registers shortcuts of the whole app, which also work while a page covers the game. */
export const addGlobalShortcuts = (shortcuts: readonly Shortcut[]): void =>
  addShortcuts(formatText('label.app'), shortcuts, { isGlobal: true })

/**
 * Runs the shortcuts bound to `keys`, newest first, until one does not return false. Returns whether one handled the
 * key.
 */
export function runShortcut(keys: string): boolean {
  const isGameCovered = groups.some(({ isExclusive }) => isExclusive)
  const activeGroups = groups.filter(({ isExclusive, isGlobal }) => !isGameCovered || isExclusive || isGlobal)
  const matchingShortcuts = activeGroups
    .flatMap(({ shortcuts }) => shortcuts)
    .filter((shortcut) => shortcut.keys === keys)
  return matchingShortcuts.reverse().some((shortcut) => shortcut.run() !== false)
}

function toKeyBinding({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // On non-Latin layouts (Korean, Russian) `key` is not ASCII, so the letter comes from the physical key `code`.
  const letter = /^[a-z]$/i.test(key)
    ? key.toUpperCase()
    : /^[ -~]$/.test(key)
      ? undefined
      : code.match(/^Key(.)$/)?.[1]
  const keyName = letter ?? (key === ' ' ? 'Space' : key)
  // A symbol such as "?" already implies Shift.
  const hasShiftModifier = shiftKey && (letter !== undefined || keyName.length > 1)
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', hasShiftModifier && 'Shift', keyName]
    .filter(Boolean)
    .join('+')
}

/** Key bindings that do not conflict with text editing. */
const SHORTCUTS_ALLOWED_IN_TEXT_FIELDS = ['Mod+O', 'Mod+I', 'Mod+B', 'Mod+P']
const TEXT_FIELD_SELECTOR = 'textarea, input:not([type=range], [type=checkbox], [type=radio])'

/** Whether `control` handles `key` natively. Applies only when focus reached the control by keyboard navigation. */
function isKeyHandledByControl(control: Element, key: string): boolean {
  if (control.matches('select')) return true
  if (control.matches('[role=slider], [role=tab]')) return /^(Arrow|Home|End)/.test(key)
  // The current list row is already activated, so Space falls through to playback.
  if (control.matches('[aria-current=true]')) return key === 'Enter'
  return control.matches('button, summary, input[type=checkbox]') && (key === ' ' || key === 'Enter')
}

/** Whether a dialog or menu is open, which takes all keys. */
export const isModalOpen = (): boolean => document.querySelector('[aria-modal=true], [role=menu]') !== null

/** While an input method is composing text, Escape belongs to the input method. */
export const isEscapeKey = ({ key, isComposing }: KeyboardEvent): boolean => key === 'Escape' && !isComposing

let isKeyboardNavigating = false
window.addEventListener('pointerdown', () => (isKeyboardNavigating = false), { capture: true })
// These widgets consume Space and the arrow keys themselves. If a click focused one, the shortcuts take precedence.
window.addEventListener(
  'keydown',
  (event) => {
    const isWidget = (event.target as Element).matches('[role=slider], [role=tab], [aria-haspopup]')
    if (!isWidget || isKeyboardNavigating || event.defaultPrevented || event.key === 'Escape' || isModalOpen()) return
    if (!runShortcut(toKeyBinding(event))) return
    event.preventDefault()
    event.stopPropagation()
  },
  { capture: true },
)
window.addEventListener('keydown', (event) => {
  const target = event.target as Element
  if (event.key === 'Tab' || (event.key === 'ArrowDown' && target.closest('nav'))) isKeyboardNavigating = true
  if (event.defaultPrevented || isModalOpen()) return
  if (target.matches(TEXT_FIELD_SELECTOR)) {
    if (isEscapeKey(event)) (target as HTMLElement).blur()
    if (!SHORTCUTS_ALLOWED_IN_TEXT_FIELDS.includes(toKeyBinding(event))) return
  }
  if (isKeyboardNavigating && isKeyHandledByControl(target, event.key)) return
  if (runShortcut(toKeyBinding(event))) event.preventDefault()
})
