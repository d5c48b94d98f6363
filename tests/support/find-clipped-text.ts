/**
 * Returns the visible texts that extend horizontally past a control, a table cell, a clipping ancestor or the viewport.
 * An ellipsis is accepted, except on `fixedTexts`, because users' names and captions have no maximum width.
 */
export function findClippedText(page, fixedTexts) {
  return page.evaluate((fixedTexts) => {
    const TOLERANCE_PIXELS = 1.5
    const SELECT_ARROW_PIXELS = 18
    const isVisible = (element) => element.checkVisibility({ visibilityProperty: true })

    function isTextNodeClipped(node) {
      const range = new Range()
      range.selectNodeContents(node)
      const { left, right } = range.getBoundingClientRect()
      for (let element = node.parentElement; element; element = element.parentElement) {
        const { overflowX, textOverflow, position } = getComputedStyle(element)
        const box = element.getBoundingClientRect()
        const isOutside = left < box.left - TOLERANCE_PIXELS || right > box.right + TOLERANCE_PIXELS
        if (isOutside && textOverflow === 'ellipsis') return fixedTexts.includes(node.data.trim())
        if (isOutside && (overflowX !== 'visible' || element.matches('button, th, td, body'))) return true
        if (position === 'fixed') return left < 0 || right > innerWidth
      }
      return false
    }

    const context = new OffscreenCanvas(1, 1).getContext('2d')
    const getControlText = (control) => control.selectedOptions?.[0]?.text ?? (control.value ? '' : control.placeholder)
    function isControlClipped(control) {
      const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(control)
      context.font = `${fontSize} ${fontFamily}`
      const reservedWidth =
        parseFloat(paddingLeft) + parseFloat(paddingRight) + (control.matches('select') ? SELECT_ARROW_PIXELS : 0)
      const text = getControlText(control)
      return (
        fixedTexts.includes(text) &&
        context.measureText(text).width > control.clientWidth - reservedWidth + TOLERANCE_PIXELS
      )
    }

    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
    const clippedTexts = [...document.querySelectorAll('select, input[placeholder]')]
      .filter((control) => isVisible(control) && isControlClipped(control))
      .map(getControlText)
    for (let node; (node = walker.nextNode());)
      if (node.data.trim() && isVisible(node.parentElement) && isTextNodeClipped(node))
        clippedTexts.push(node.data.trim())
    return clippedTexts
  }, fixedTexts)
}
