/** Escapes `text` for HTML or SVG element content and quoted attribute values. */
export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
