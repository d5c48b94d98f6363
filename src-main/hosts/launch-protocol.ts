/** The command line sets this environment variable when it starts the desktop host. */
export const LAUNCHER_VARIABLE = 'HIGHGROUND_LAUNCHER'

/** The line that the desktop host then prints to standard output once its page has loaded. */
export const READY_LINE = 'highground: window ready'
