<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import X from '@lucide/svelte/icons/x'
  import { saveFile } from '../app/files.ts'
  import { messages } from '../app/messages.svelte.ts'
  import { service } from '../app/service.ts'
  import { addGlobalShortcuts } from '../app/shortcuts.svelte.ts'
  import { exportGameWithNotes, exportLesson } from '../lessons/lesson-file-export.svelte.ts'
  import { pageExport } from '../lessons/page-export.svelte.ts'
  import { lessons } from '../lessons/lessons.svelte.ts'
  import { saveReviewLesson, saveReviewPage } from '../review/review-lesson.ts'
  import { GameReview } from '../review/review.svelte.ts'
  import { Routes } from '../routes/routes.svelte.ts'
  import type { GameSession } from '../session/game-session.svelte.ts'
  import { formatText } from '../ui/format-text.ts'
  import IconButton from '../ui/IconButton.svelte'
  import Menu from '../ui/Menu.svelte'
  import MenuGroup from '../ui/MenuGroup.svelte'
  import MenuItem from '../ui/MenuItem.svelte'
  import LabeledProgress from '../ui/LabeledProgress.svelte'
  import { openVideoDialog } from '../video/video-export.svelte.ts'
  import { packExport } from './pack-export.svelte.ts'
  import { savePicture } from './save-picture.ts'

  const { game }: { game: GameSession } = $props()
  const routes = $derived(game.features.get(Routes))
  const review = $derived(game.info.frames > 0 ? game.features.get(GameReview) : null)
  const lesson = $derived(lessons.steps.length > 0 ? lessons.selected : null)

  const exportPicture = (): unknown => savePicture(game).catch(messages.reportError)
  const exportOriginalFile = ({ id, fileName } = game.entry): unknown =>
    service.getReplayFile({ id }).then((bytes) => saveFile(fileName, bytes), messages.reportError)

  addGlobalShortcuts([{ keys: 'Mod+P', label: formatText('gamePanel.saveAPicture'), run: exportPicture }])
</script>

{#if packExport.activeTask}
  {const { progress, cancel } = $derived(packExport.activeTask)}
  <LabeledProgress {progress} width={120} />
  <IconButton icon={X} label={formatText('gamePanel.stopMakingBotPack')} onclick={cancel} />
{/if}
<Menu width={250}>
  {#snippet button()}<Download size={16} />{formatText('label.save')}{/snippet}
  <MenuGroup title={formatText('gamePanel.exportsForAnyone')}>
    <MenuItem onclick={exportPicture}>{formatText('gamePanel.pictureViewPng')}</MenuItem>
    {#if game.info.frames > 0}
      <MenuItem onclick={() => openVideoDialog(null)}>{formatText('video.rangeMenuItem')}</MenuItem>
    {/if}
    {#if review?.player}
      <MenuItem onclick={() => saveReviewPage(game, review)}>{formatText('review.savePage')}</MenuItem>
    {/if}
    {#if lesson}
      <MenuItem onclick={() => pageExport.start(game, lesson)}>{formatText('gamePanel.lessonPageHtml')}</MenuItem>
      <MenuItem onclick={() => openVideoDialog(lesson)}>{formatText('video.lessonMenuItem')}</MenuItem>
    {/if}
  </MenuGroup>
  <MenuGroup title={formatText('gamePanel.exportsForHighground')}>
    {#if review?.player}
      <MenuItem onclick={() => saveReviewLesson(game, review)}>{formatText('review.makeLesson')}</MenuItem>
    {/if}
    {#if lesson}<MenuItem onclick={() => exportLesson(lesson)}>{formatText('gamePanel.lessonFile')}</MenuItem>{/if}
    <MenuItem onclick={() => exportGameWithNotes(game)}>
      {formatText('gamePanel.exportWithNotes', { kind: game.info.kind })}
    </MenuItem>
    <MenuItem onclick={() => exportOriginalFile()}>
      {formatText('gamePanel.exportOriginal', { kind: game.info.kind })}
    </MenuItem>
  </MenuGroup>
  <MenuGroup title={formatText('label.forBots')}>
    <MenuItem disabled={!routes.safeRoute} onclick={routes.exportRoute}>{formatText('gamePanel.routeJson')}</MenuItem>
    <MenuItem disabled={packExport.activeTask !== null} onclick={() => packExport.startExport(game)}>
      {formatText('gamePanel.botPackZip')}
    </MenuItem>
  </MenuGroup>
</Menu>
