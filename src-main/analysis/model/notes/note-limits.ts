export const LESSON_FILE_EXTENSION = 'highground'

export const isLessonFileName = (name: string): boolean => name.toLowerCase().endsWith(`.${LESSON_FILE_EXTENSION}`)

/** A later release may raise these limits, but must never lower them. */
export const NOTE_LIMITS = {
  /** The maximum length in characters: `text` for a note or a caption, `title` for a title or a waypoint's text. */
  text: 4000,
  title: 200,
  points: 2000,
  drillBuildings: 40,
  drillWaypoints: 100,
  steps: 200,
  notesPerGame: 10_000,
  lessonsPerFile: 200,
  gamesPerFile: 50,
  fileBytes: 64 * 2 ** 20,
  /** The uncompressed size of a step's state file, heatmap or recording. */
  attachmentBytes: 256 * 2 ** 20,
  /** The total JSON length of the notes of a file's steps, counting a note once per step. */
  stepNoteBytes: 256 * 2 ** 20,
} as const
