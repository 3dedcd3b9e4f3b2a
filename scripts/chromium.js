import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function find() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function attempt(command) {
  try {
    execSync(command, {
      stdio: 'inherit',
      timeout: 600_000,
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  } catch {
    console.warn(`"${command}" failed.`);
  }
  return find();
}

/** The path of a Chromium: the one in CHROMIUM_PATH or on PATH, else Playwright's download, else Debian's package. */
export function ensureChromium() {
  const path =
    process.env.CHROMIUM_PATH ||
    find() ||
    attempt('npx playwright install chromium --no-shell') ||
    (process.getuid?.() === 0 && attempt('apt-get update && apt-get install -y chromium'));
  if (!path) throw new Error('No Chromium was found or could be installed. Install one, or set CHROMIUM_PATH.');
  return path;
}

export const launchOptions = () => ({ executablePath: ensureChromium(), args: ['--disable-gpu', '--disable-quic'] });
