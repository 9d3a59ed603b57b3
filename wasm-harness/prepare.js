// Builds the package before npm packs it, or installs it from git. A fresh clone first gets the build's tools.

import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Standard output is left to `npm pack`, which prints the tarball's name there.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/typescript')) run('npm ci --ignore-scripts --include=dev --no-dry-run --no-audit --no-fund');
run('npm run --silent build:package');
