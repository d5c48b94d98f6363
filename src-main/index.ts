import './presentation/messages/format-message.ts'
import { runDesktopHost } from './hosts/desktop/run-desktop-host.ts'
import { getInstallation } from './installation.ts'

void runDesktopHost(getInstallation(import.meta.dirname))
