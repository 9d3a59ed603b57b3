import { serve } from 'isostep/server';
import sirv from 'sirv';
import definition, { VERSION } from './game.js';

const server = await serve({
  definition,
  version: VERSION,
  host: process.env.HOST,
  port: Number(process.env.PORT ?? 8080),
  limits: { players: 8 },
  saves: 'saves',
  onRequest: sirv('dist'),
});
console.log(`Play at ${server.url}`);
