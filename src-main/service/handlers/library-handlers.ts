import { resolve } from 'node:path'
import type { libraryMethods } from '../../../src-preload/contract/library.ts'
import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { LibraryEntry } from '../../library/library-entry.ts'
import { addFile, addFileFromPath } from '../import/add-file.ts'
import type { LanguageSetting } from '../language-setting.ts'
import type { SummaryScheduler } from '../profiles/summary-scheduler.ts'
import type { Session } from '../service-context.ts'
import type { DirectoryWatcher } from '../import/directory-watcher.ts'
import { resolveAnalysisKey } from '../games/find-map.ts'
import { importArchive } from '../import/import-archive.ts'
import { resolveImportPath } from '../import/resolve-import-path.ts'
import { importPaths } from '../import/import-paths.ts'
import { listFileExtensions } from '../../analysis/games/registry.ts'
import { findReplayDirectories } from '../replay-directories.ts'
import { isCancelledByUser } from '../task-registry.ts'

export function createLibraryHandlers(
  session: Session,
  watcher: DirectoryWatcher,
  languageSetting: LanguageSetting,
  scheduler: SummaryScheduler,
): Handlers<typeof libraryMethods> {
  const { host, library, tasks, windows } = session
  const { replays, settings } = library

  function setDirectoryListed(
    settingKey: 'watchedFolders' | 'declinedFolders',
    directory: string,
    isListed: boolean,
  ): void {
    const otherDirectories = settings.get(settingKey).filter((listedDirectory) => listedDirectory !== directory)
    settings.set(settingKey, isListed ? [...otherDirectories, directory] : otherDirectories)
  }

  async function declineDirectory(directory: string): Promise<void> {
    setDirectoryListed('watchedFolders', directory, false)
    setDirectoryListed('declinedFolders', directory, true)
    await watcher.unwatchDirectory(directory)
    windows.refreshLibrary()
  }

  function notifyEntryChanged(id: string): LibraryEntry {
    windows.refreshLibrary()
    return replays.getEntry(id)
  }

  return {
    getLibraryOverview() {
      const watchedFolders = settings.get('watchedFolders')
      const decidedDirectories = [...watchedFolders, ...settings.get('declinedFolders')]
      return {
        count: replays.countEntries(),
        maps: replays.listMapNames(),
        tags: replays.listTags(),
        myNames: settings.get('myNames'),
        isNamePromptDismissed: settings.get('isNamePromptDismissed'),
        recentPanels: settings.get('recentPanels'),
        savedSearches: library.savedSearches.listSearches(),
        watchedDirectories: watchedFolders,
        suggestedDirectories: findReplayDirectories(host.documentsDirectory).filter(
          (directory) => !decidedDirectories.includes(directory),
        ),
        fileExtensions: listFileExtensions(),
        canChooseDirectory: host.chooseDirectory !== undefined,
        notices: library.notices,
        watchFailures: watcher.failures,
      }
    },
    resolveLanguage: ({ systemLocale }) => languageSetting.resolveWhenUnlocked(systemLocale),
    saveLanguage: ({ language }) => languageSetting.save(language),
    saveRecentPanels: ({ names }) => library.tryWrite(() => settings.set('recentPanels', names)),
    saveDisplaySettings: (displaySettings) => library.tryWrite(() => settings.set('look', displaySettings)),
    searchLibrary: ({ filter, offset, limit }) => replays.search(filter, offset, limit),
    findSearchHit: ({ id, text }) => replays.findSearchHit(id, text),
    resolveAnalysisKey: ({ id }) => resolveAnalysisKey(session, id),
    // The window opens the file next.
    addFile: ({ name, bytes }) => scheduler.postponeJobsFor(() => addFile(session, name, bytes)),
    addSample: () => addFileFromPath(session, host.installation.sampleGame),
    removeReplay({ id }) {
      replays.remove(id)
      windows.refreshLibrary()
    },
    getEntry: ({ id }) => replays.getEntry(id),
    setTags({ id, tags, base }) {
      replays.setTags(id, tags, base)
      return notifyEntryChanged(id)
    },
    setWinner({ id, team }) {
      replays.setWinner(id, team)
      return notifyEntryChanged(id)
    },
    setMyNames({ names }) {
      library.runInTransaction(() => {
        library.players.applyUserNames(settings.get('myNames'), names)
        settings.set('myNames', names)
      })
      windows.refreshLibrary()
    },
    dismissNamePrompt() {
      settings.set('isNamePromptDismissed', true)
      windows.refreshLibrary()
    },

    chooseDirectory: () => host.chooseDirectory?.() ?? null,
    resolveImportPath: ({ path }) => resolveImportPath(path).path,
    importArchive: ({ task, ...file }) =>
      tasks.run(task, (controls) => importArchive(session, file, controls).finally(windows.refreshLibrary)),
    importDirectory: ({ path, watch, task }) =>
      tasks.run(task, async (controls) => {
        const { path: directory, isDirectory } = resolveImportPath(path)
        const isWatched = watch && isDirectory
        // Saved before the import, so that an import interrupted by a crash resumes at the next start.
        if (isWatched) setDirectoryListed('watchedFolders', directory, true)
        else if (isDirectory) await declineDirectory(directory)
        try {
          const report = await (isWatched
            ? watcher.watchAndImport(directory, controls)
            : importPaths(session, [directory], controls))
          // A watched directory would import the remaining files at the next start, although the user cancelled.
          if (isWatched && isCancelledByUser(controls.signal))
            await library.retryWhileLocked(() => declineDirectory(directory))
          return report
        } finally {
          windows.refreshLibrary()
        }
      }),
    declineDirectory: ({ path }) => declineDirectory(resolve(path)),
  }
}
