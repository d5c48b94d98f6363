<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark'
  import { LANGUAGES, type Language } from '../../src-main/analysis/model/language.ts'
  import { formatText, getLanguage } from '../ui/format-text.ts'
  import Menu from '../ui/Menu.svelte'
  import MenuGroup from '../ui/MenuGroup.svelte'
  import MenuItem from '../ui/MenuItem.svelte'
  import { app } from './app.svelte.ts'
  import { messages } from './messages.svelte.ts'
  import { service } from './service.ts'

  const { onhelp }: { onhelp: () => void } = $props()

  /** Saves `language` and reloads the page, which reopens the game at the same frame. */
  async function switchLanguage(language: Language): Promise<void> {
    if (language === getLanguage()) return
    if (app.game) await service.saveLastOpened({ id: app.game.entry.id, frame: app.game.clock.frame })
    await service.saveLanguage({ language })
    location.reload()
  }
</script>

<Menu width={210}>
  {#snippet button()}<CircleQuestionMark size={16} />{formatText('app.help')}{/snippet}
  <MenuItem keys="?" onclick={onhelp}>{formatText('app.keyboardShortcuts')}</MenuItem>
  <MenuItem onclick={app.openSampleGame}>{formatText('app.openSampleGame')}</MenuItem>
  <MenuGroup title={formatText('app.language')}>
    {#each LANGUAGES as language (language)}
      <MenuItem
        checked={language === getLanguage()}
        onclick={() => switchLanguage(language).catch(messages.reportError)}
      >
        <span lang={language}>{new Intl.DisplayNames(language, { type: 'language' }).of(language)}</span>
      </MenuItem>
    {/each}
  </MenuGroup>
</Menu>
