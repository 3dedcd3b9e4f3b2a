import { loadAheadFor } from '../../airflow/load-ahead';
import { glimpseOf } from '../../scenario/link-glimpse';
import type { PostedJob } from './client';

// This file is small, so that it arrives early and can ask for the engine and for what a link needs side by side.

const engine = import('./perform');
let isFirstJob = true;

/** A text is a link to load ahead for. The HTML posts the address's own, and the page reports what is wrong with it. */
async function receive(message: string | PostedJob): Promise<void> {
  if (typeof message === 'string')
    return glimpseOf(message)
      .then(loadAheadFor)
      .catch(() => {});
  if (isFirstJob) loadAheadFor({ ...message.scenario, files: message.changes?.texts });
  isFirstJob = false;
  postMessage(await (await engine).perform(message));
}

// Safari runs a worker's first file again when another imports it, and the first run must keep the messages.
onmessage ??= ({ data }) => void receive(data).catch(reportError);
