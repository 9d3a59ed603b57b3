// The rest of the places that docs/deployment.md names. They share a process, and so one installed tarball.

import './servers.js';
import './cloudflare.js';
import './failures.js';
import './language.js';
