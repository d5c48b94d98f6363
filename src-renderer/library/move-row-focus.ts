/** Moves the focus to the button of the previous or next list item on an arrow key. */
export function moveRowFocus(event: KeyboardEvent): void {
  const row = (event.target as Element).closest('li')
  const nextRow = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[event.key]
  if (!nextRow) return
  event.preventDefault()
  nextRow.querySelector('button')?.focus()
}
