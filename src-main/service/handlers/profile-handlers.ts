import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { profileMethods } from '../../../src-preload/contract/profiles.ts'
import { GAME_ADAPTERS, getGameRules } from '../../analysis/games/registry.ts'
import { listOpenerNames } from '../../analysis/model/opener.ts'
import type { UnitType } from '../../analysis/model/rules.ts'
import type { Profile } from '../../analysis/profile/profile.ts'
import { loadProfile, RECENT_GAME_COUNT } from '../profiles/load-profile.ts'
import { loadReviewComparison } from '../profiles/review-comparison.ts'
import type { SummaryScheduler } from '../profiles/summary-scheduler.ts'
import type { Session } from '../service-context.ts'

function listBuildingTypes({ builds }: Profile): Record<string, Record<string, UnitType>> {
  const labels = new Set(builds.flatMap(({ steps }) => steps.map(({ name }) => name)))
  const listTypes = (game: string) => getGameRules({ game }).units.filter(({ label }) => labels.has(label))
  return Object.fromEntries(
    builds.map(({ game }) => [game, Object.fromEntries(listTypes(game).map((type) => [type.label, type]))]),
  )
}

export function createProfileHandlers(session: Session, scheduler: SummaryScheduler): Handlers<typeof profileMethods> {
  const { library, windows } = session
  const { players, summaries, savedSearches } = library

  return {
    getSummaryStatus: () => scheduler.status,
    setSummariesPaused: ({ isPaused }) => scheduler.setPaused(isPaused),

    searchPlayers: ({ text, limit }) => players.searchPlayers(text, limit),
    mergePlayers({ accounts }) {
      players.mergePlayers(accounts)
      windows.refreshLibrary()
    },
    splitAccount({ account }) {
      players.splitAccount(account)
      windows.refreshLibrary()
    },
    getProfile({ account, scope }) {
      const recentGames = players.listGames(account, { ...scope, limit: RECENT_GAME_COUNT })
      scheduler.prioritizeGames(recentGames.map(({ replayId }) => replayId))
      const profile = loadProfile(library, account, scope)
      return { ...profile, buildingTypes: listBuildingTypes(profile) }
    },
    getReviewComparison: ({ id, slot }) => loadReviewComparison(session, id, slot),

    listSearchTerms: () => ({
      strategies: summaries.listTermValues('strategy'),
      units: summaries.listTermValues('unit'),
      openerBuildings: GAME_ADAPTERS.flatMap(({ id }) => listOpenerNames(getGameRules({ game: id }))),
    }),
    saveSearch(search) {
      savedSearches.saveSearch(search)
      windows.refreshLibrary()
    },
    removeSearch({ name }) {
      savedSearches.removeSearch(name)
      windows.refreshLibrary()
    },
  }
}
