<script lang="ts">
  import { getFeature } from '../session/feature-registry.ts'
  import { formatText } from '../ui/format-text.ts'
  import { BotRecording } from './bot-recording.svelte.ts'

  const botRecording = getFeature(BotRecording)
</script>

<section class="row" aria-label={formatText('recording.title')}>
  <span class="grow">{formatText('recording.title')}</span>
  <button title={formatText('recording.loadHint')} disabled={botRecording.isLoading} onclick={botRecording.chooseFile}>
    {formatText(botRecording.isLoading ? 'recording.loading' : 'recording.load')}
  </button>
</section>
