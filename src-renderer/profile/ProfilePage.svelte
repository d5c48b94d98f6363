<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { app } from '../app/app.svelte.ts'
  import { createLatestRequest } from '../app/latest-request.svelte.ts'
  import { service } from '../app/service.ts'
  import { addShortcuts } from '../app/shortcuts.svelte.ts'
  import { library } from '../library/library.svelte.ts'
  import { formatText, setNamingGame } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import BuildCard from './BuildCard.svelte'
  import Mistakes from './Mistakes.svelte'
  import ProfileHeader from './ProfileHeader.svelte'
  import { profiles } from './profiles.svelte.ts'
  import RecentGames from './RecentGames.svelte'
  import RecordTable from './RecordTable.svelte'
  import StudentSection from './StudentSection.svelte'
  import TrendCard from './TrendCard.svelte'
  import { describeTrendSample, listRecordTables } from '../../src-main/presentation/profile-text.ts'
  import { formatMessage } from '../../src-preload/contract/shared-values.ts'
  import OpponentReportView from '../opponent/OpponentReportView.svelte'

  const { account }: { account: string } = $props()
  const request = createLatestRequest(
    () => library.overview && { account, scope: profiles.scope, pendingCount: library.pendingSummaryCount },
    service.getProfile,
  )
  let isReportOpen = $state(false)
  const profile = $derived(request.value)
  // The two games have different Korean names, so the profile's game replaces the open one.
  $effect.pre(() => {
    const games = profile?.scopes.games ?? []
    const game = profiles.scope.game ?? (games.length === 1 ? games[0] : app.game?.info.game)
    setNamingGame(game as Parameters<typeof setNamingGame>[0])
    return () => setNamingGame(app.game?.info.game)
  })

  addShortcuts(
    formatText('profile.profile'),
    [{ keys: 'Escape', label: formatText('profile.close'), run: profiles.closeProfile }],
    {
      isExclusive: true,
    },
  )
  $effect(() => {
    if (app.game) app.game.clock.isPlaying = false
  })
  $effect(() => {
    if (app.openProgress) profiles.closeProfile()
  })
</script>

<section
  class="page"
  aria-label={formatText('profile.title')}
  aria-busy={!profile}
  tabindex="-1"
  {@attach (page) => page.focus()}
>
  <div class="content">
    <span class="close">
      <IconButton icon={X} label={formatText('profile.close')} keys="Esc" onclick={profiles.closeProfile} />
    </span>
    {#if isReportOpen}
      <OpponentReportView {account} initialScope={profiles.scope} onclose={() => (isReportOpen = false)} />
    {:else if !profile}
      <p class="muted empty">{formatText(request.isPending ? 'profile.loading' : 'profile.loadFailed')}</p>
    {:else}
      <ProfileHeader {account} {profile} onopenreport={() => (isReportOpen = true)} />
      {#if profile.gameCount === 0}
        <p class="muted empty">{formatText('profile.noGames')}</p>
      {:else}
        <div class="columns">
          <Mistakes {profile} />
          <div class="sections">
            <StudentSection {profile} />
            <RecentGames games={profile.recentGames} />
          </div>
        </div>
        {#if profile.trends}
          <section class="stack">
            <h3>{formatText('profile.trends')}</h3>
            <p class="muted small">{formatMessage(describeTrendSample(profile.trends))}</p>
            <ul class="cards" style:--width="215px">
              {#each profile.trends.metrics as trend (trend.metric)}<TrendCard {trend} />{/each}
            </ul>
          </section>
        {/if}
        <section class="stack">
          <h3>{formatText('profile.recordHeading')}</h3>
          <p class="muted small">{formatText('profile.recordHint')}</p>
          <div class="cards" style:--width="330px">
            {#each listRecordTables(profile) as table (table.title)}<RecordTable {...table} />{/each}
          </div>
        </section>
        {#if profile.builds.length > 0}
          <section class="stack">
            <h3>{formatText('profile.builds')}</h3>
            <p class="muted small">{formatText('profile.buildHint')}</p>
            <ul class="cards" style:--width="400px">
              {#each profile.builds as build (build.game + build.matchup + build.opening)}
                <BuildCard {build} types={profile.buildingTypes[build.game]} />
              {/each}
            </ul>
          </section>
        {/if}
      {/if}
    {/if}
  </div>
</section>

<style>
  .page {
    position: relative;
    grid-area: map / map / timeline / panel;
    overflow-y: auto;
    outline: 0;
    background: var(--background);
  }
  .content,
  .sections {
    display: grid;
    align-content: start;
    gap: 26px;
  }
  .content {
    max-width: 1180px;
    margin: auto;
    padding: 22px 28px 40px;
  }
  .close {
    position: absolute;
    top: 10px;
    right: 10px;
  }
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(400px, 1fr));
    gap: 26px;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(var(--width), 1fr));
    gap: 10px;
  }
  .empty {
    padding: 60px 0;
    text-align: center;
  }
</style>
