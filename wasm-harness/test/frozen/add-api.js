// `npm run api:add`: appends what is new in the package's types to api.txt. It removes nothing.

import { appendFileSync } from 'node:fs';
import { missingFrom, presentFacts, RELEASED, releasedFacts } from './api.js';

const added = missingFrom(releasedFacts(), presentFacts());
appendFileSync(RELEASED, added.map((fact) => `${fact}\n`).join(''));
console.log(`added ${added.length} facts`);
