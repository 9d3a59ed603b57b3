// One of several Colyseus processes: colyseus-process.js PORT REDIS_PORT

import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { colyseusRoom } from 'isostep/colyseus';
import { fog } from '../../examples/fog/dist/game.js';
import { shop } from '../shop.js';

const [port, redisPort] = process.argv.slice(2).map(Number);
const redis = { host: '127.0.0.1', port: redisPort };
const server = new Server({
  transport: new WebSocketTransport(),
  presence: new RedisPresence(redis),
  driver: new RedisDriver(redis),
  publicAddress: `127.0.0.1:${port}`,
  greet: false,
});
const onEvent = ({ type }, code) => type === 'connected' && console.log(`has ${code}`);
server.define('shop', colyseusRoom({ definition: shop, saveInterval: 600_000, onEvent }));
server.define('fog', colyseusRoom({ definition: fog, saveInterval: 600_000, onEvent }));
await server.listen(port, '127.0.0.1');
console.log('listening');
