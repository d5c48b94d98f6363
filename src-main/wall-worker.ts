import { parentPort, workerData } from 'node:worker_threads'
import { runWallSearchJob } from './hosts/bot/wall-search-job.ts'

void runWallSearchJob(workerData).then((result) => parentPort?.postMessage(result))
