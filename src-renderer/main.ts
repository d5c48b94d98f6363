import { loadLanguage } from './app/language.ts'
import './ui/theme.css'
import './ui/controls.css'

// Modules format their constant text when they are evaluated, so the language is set before they are imported.
await loadLanguage()
await import('./mount-app.ts')
