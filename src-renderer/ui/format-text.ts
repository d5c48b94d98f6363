export {
  formatName,
  formatText,
  getLanguage,
  setNamingGame,
} from '../../src-main/presentation/messages/format-message.ts'
