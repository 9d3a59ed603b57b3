// A WebSocket behind a pretend network that delays, reorders and loses messages in both directions.

export interface Conditions {
  /** One way, in milliseconds. */
  delay: number;
  /** Up to this many milliseconds more. */
  jitter: number;
  /** Per cent of messages. */
  loss: number;
}

export interface Listener {
  message: (data: ArrayBuffer) => void;
  closed: (reason: string) => void;
}

export class Link {
  readonly #socket: WebSocket;
  readonly #conditions: () => Conditions;
  #inFlight = 0;
  #whenEmpty?: () => void;

  constructor(url: string, conditions: () => Conditions, listener: Listener) {
    this.#conditions = conditions;
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.#carry(() => listener.message(data));
    this.#socket.onclose = ({ reason }) => {
      // The news comes after whatever is still on its way.
      this.#whenEmpty = () => listener.closed(reason);
      if (this.#inFlight === 0) this.#whenEmpty();
    };
  }

  send(text: string): void {
    const isOpen = () => this.#socket.readyState === WebSocket.OPEN;
    if (isOpen()) this.#carry(() => isOpen() && this.#socket.send(text));
  }

  #carry(deliver: () => void): void {
    const { delay, jitter, loss } = this.#conditions();
    if (Math.random() * 100 < loss) return;
    this.#inFlight++;
    setTimeout(() => {
      this.#inFlight--;
      deliver();
      if (this.#inFlight === 0) this.#whenEmpty?.();
    }, delay + Math.random() * jitter);
  }
}
