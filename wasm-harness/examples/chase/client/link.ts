// A WebSocket that reconnects, behind a pretend network that delays, reorders and loses packets in both directions.

export interface Conditions {
  /** One way, in milliseconds. */
  delay: number;
  /** Up to this many milliseconds more. */
  jitter: number;
  /** Per cent of packets. */
  loss: number;
}

/** In milliseconds: the wait before connecting again, and the silence that is reported, and that ends a connection. */
const [RETRY, SILENCE, GIVE_UP] = [500, 2000, 8000];
/** The server's code for a connection whose token another one has brought. */
const REPLACED = 4000;

/** The secret that makes this tab the same player after a reload. Without storage it lasts as long as the page. */
function token(isNew: boolean): string {
  const fresh = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16)).join('');
  try {
    if (isNew || !sessionStorage.chaseToken) sessionStorage.chaseToken = fresh;
    return sessionStorage.chaseToken as string;
  } catch {
    return fresh;
  }
}

export class Link {
  readonly #conditions: () => Conditions;
  readonly #receive: (packet: ArrayBuffer) => void;
  #token = token(false);
  #socket: WebSocket | undefined;
  /** When the socket last opened, closed or brought a packet. */
  #since = -Infinity;
  #trouble = '';

  constructor(conditions: () => Conditions, receive: (packet: ArrayBuffer) => void) {
    [this.#conditions, this.#receive] = [conditions, receive];
  }

  /** Keeps a connection open, and says what is wrong with it, if anything. */
  poll(now: number): string {
    const wait = now - this.#since;
    if (this.#socket && wait > SILENCE) this.#trouble = 'the server is not answering';
    if (wait > (this.#socket ? GIVE_UP : RETRY)) this.#connect(now);
    return this.#trouble;
  }

  send(packet: Uint8Array<ArrayBuffer>): void {
    this.#carry(() => this.#socket?.readyState === WebSocket.OPEN && this.#socket.send(packet));
  }

  #connect(now: number): void {
    this.#socket?.close();
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/play?token=${this.#token}`);
    [this.#socket, this.#since, socket.binaryType] = [socket, now, 'arraybuffer'];
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      [this.#since, this.#trouble] = [performance.now(), ''];
      this.#carry(() => this.#receive(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (socket !== this.#socket) return;
      // A copy of this tab has its storage too. The copy keeps the player, and this page becomes a new one.
      if (code === REPLACED) this.#token = token(true);
      [this.#socket, this.#since, this.#trouble] = [undefined, performance.now(), reason || 'the server is away'];
    };
  }

  #carry(deliver: () => void): void {
    const { delay, jitter, loss } = this.#conditions();
    if (Math.random() * 100 >= loss) setTimeout(deliver, delay + Math.random() * jitter);
  }
}
