import { Option, type Command } from 'commander'
import { prefixWithFileName } from '../../../analysis/input-error.ts'
import type { Installation } from '../../../installation.ts'
import { loadMapFileIfNeeded } from '../load-map-file.ts'

const COMMANDS_WITH_CELLS_OPTION = ['terrain', 'route', 'threat', 'influence', 'moments', 'check', 'find', 'bot']
const COMMANDS_WITH_MAP_OPTION = [...COMMANDS_WITH_CELLS_OPTION, 'units', 'economy', 'review', 'export']

/**
 * Recursively adds the StarCraft II options to the subcommands of `parent`. A command that takes a single file receives
 * its map in the `mapBytes` option.
 */
export function addStarCraft2Options(parent: Command, installation: Installation): void {
  for (const command of parent.commands) {
    addStarCraft2Options(command, installation)
    if (COMMANDS_WITH_CELLS_OPTION.includes(command.name())) {
      command.option('--cells', "StarCraft II: take and give python-sc2's coordinates, cells from the bottom left")
    }
    if (!COMMANDS_WITH_MAP_OPTION.includes(command.name())) continue
    command.addOption(
      new Option('--map <file>', "StarCraft II: the replay's map, if it is not in the cache or library"),
    )
    if (command.registeredArguments[0].variadic) continue
    command.hook('preAction', async () => {
      const [path] = command.args
      const bytes = await loadMapFileIfNeeded(installation, path, command.optsWithGlobals()).catch((error) => {
        throw prefixWithFileName(path, error)
      })
      command.setOptionValue('mapBytes', bytes)
    })
  }
}
