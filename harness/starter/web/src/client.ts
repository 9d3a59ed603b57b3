import { connect } from 'isostep/client';
import { Application, Assets, Sprite, type Texture } from 'pixi.js';
import definition, { ARENA, type GameRoom, SIZE, VERSION } from './game.js';

const PIXELS_PER_METER = 40;
const IMAGES = { gems: '/gem.svg', crates: '/crate.svg', players: '/player.svg' };

const show = (id: string, text: string) => (document.getElementById(id)!.textContent = text);
const showError = (error: Error) => show('status', `Not connected: ${error.message}`);

const keys = new Set<string>();
addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
addEventListener('blur', () => keys.clear());
const axis = (less: string, more: string) => Number(keys.has(more)) - Number(keys.has(less));

async function play() {
  const app = new Application();
  await app.init({ width: ARENA.width * PIXELS_PER_METER, height: ARENA.height * PIXELS_PER_METER, background: '#222a36' });
  app.stage.scale.set(PIXELS_PER_METER);
  document.querySelector('main')!.append(app.canvas);
  const textures = await Assets.load<Texture>(Object.values(IMAGES));

  // Without a room in the address, this makes a new one. The address is then the link that friends open.
  const code = new URLSearchParams(location.search).get('room');
  const connection = await connect({ definition, version: VERSION, code, onClose: showError });
  const { guest } = connection;
  history.replaceState(null, '', `?room=${connection.code}`);
  document.querySelector<HTMLAnchorElement>('#link')!.href = show('link', location.href);

  // A rollback can add or remove any entity, so the sprites follow the room afresh on every frame.
  let sprites = new Map<string, Sprite>();
  function draw(room: GameRoom) {
    const unused = sprites;
    sprites = new Map();
    for (const kind of ['gems', 'crates', 'players'] as const) {
      for (const { id } of room.collections[kind]) {
        const key = `${kind}/${id}`;
        const sprite = unused.get(key) ?? app.stage.addChild(new Sprite({ texture: textures[IMAGES[kind]], anchor: 0.5 }));
        const { x, y, angle } = guest.pose(room.body(kind, id)!);
        sprite.setSize(SIZE[kind]);
        sprite.position.set(x, y);
        sprite.rotation = angle;
        if (kind === 'players') sprite.tint = id === guest.player ? '#7cc4ff' : '#ff9d7c';
        sprites.set(key, sprite);
        unused.delete(key);
      }
    }
    for (const sprite of unused.values()) sprite.destroy();
    const scores = [...room.collections.players].map(({ id, score }, at) => `${id === guest.player ? 'You' : `Player ${at + 1}`} ${score}`);
    show('scores', scores.join(' · '));
  }

  app.ticker.add(() => {
    const input = { x: axis('ArrowLeft', 'ArrowRight'), y: axis('ArrowUp', 'ArrowDown'), dash: keys.has('Space') };
    guest.update(performance.now(), input);
    if (guest.room) draw(guest.room);
    if (guest.status !== 'closed') show('status', connection.trouble ? `Reconnecting: ${connection.trouble}` : guest.status);
    else if (guest.closeReason === 'version') show('status', 'The game has been updated: reload the page.');
  });
}

play().catch(showError);
