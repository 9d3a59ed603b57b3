// `npm run api:add`: lists what is new in the package's types in api.next.txt, which may still change.
// With `-- --release` it appends them to api.txt instead, for good.

import { appendFileSync, writeFileSync } from 'node:fs';
import { missingFrom, presentFacts, RELEASED, releasedFacts, UNRELEASED } from './api.js';

const added = missingFrom(releasedFacts(), presentFacts());
const lines = added.map((fact) => `${fact}\n`).join('');
const releasing = process.argv.includes('--release');
if (releasing) appendFileSync(RELEASED, lines);
writeFileSync(UNRELEASED, releasing ? '' : lines);
console.log(`added ${added.length} facts`);
