// A server in a process of its own: server-process.js PORT FOLDER

import { serve } from 'isostep/server';
import { shop } from '../shop.js';

const [port, saves] = process.argv.slice(2);
console.log((await serve({ definition: shop, port: Number(port), saves, saveInterval: 600_000 })).url);
