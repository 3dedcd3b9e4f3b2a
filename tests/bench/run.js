// Prints the figures of docs/speed.md. Name a part, such as `peers` or `page typing`, to run only that.
import { timeCommands, timeLargeDags } from './folders.js';
import { timeLimits } from './limits.js';
import { timePage } from './page.js';
import { comparePeers } from './peers.js';
import { timeWidePaths } from './wide.js';

const PARTS = {
  limits: timeLimits,
  peers: comparePeers,
  wide: timeWidePaths,
  dags: timeLargeDags,
  folders: timeCommands,
  page: timePage,
};
const [chosen, detail] = process.argv.slice(2);

for (const [name, run] of Object.entries(PARTS)) if (name === (chosen ?? name)) await run(detail);
