import { parseArgs } from 'node:util';
import { serve } from 'isostep/server';
import sirv from 'sirv';
import { fog, MAX_PLAYERS, VERSION } from './game.js';

const { port, host, saves } = parseArgs({ options: { port: { type: 'string', default: '8080' }, host: { type: 'string' }, saves: { type: 'string' } } }).values;
const onRequest = sirv(`${import.meta.dirname}/page`);
const { url } = await serve({ definition: fog, version: VERSION, limits: { players: MAX_PLAYERS }, port: Number(port), host, saves, onRequest });
console.log(`fog is at ${url}`);
