/** Places a popover or menu below its trigger. Fixed positioning keeps an ancestor's `overflow` from clipping it. */
export const POPUP_PLACEMENT = {
  strategy: 'fixed',
  align: 'end',
  sideOffset: 8,
  collisionPadding: 8,
  preventScroll: false,
} as const
