// Installs the dependencies unless those of this very lock file are already there.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const isMissing = ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version;

// With scripts, `prepare` would start a second build. An install from git passes its own --global down.
if (Object.entries(packagesIn('package-lock.json')).some(isMissing))
  execSync('npm ci --include=dev --ignore-scripts --global=false --no-audit --no-fund', { stdio: 'inherit' });
