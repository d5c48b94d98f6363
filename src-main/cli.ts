import { enableCompileCache } from 'node:module'
import { getInstallation } from './installation.ts'

// The compile cache applies only to modules imported after this call, hence the dynamic import.
enableCompileCache()
void import('./hosts/cli/program.ts').then(({ runCommandLine }) => runCommandLine(getInstallation(import.meta.dirname)))
