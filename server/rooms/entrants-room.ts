import { Room, type Client } from '@colyseus/core';
import { InputError } from '../../core/errors.js';
import { pack } from '../../core/message-pack.js';
import type { JoinOptions, ServerMessages } from '../wire.js';

/** Where bots that joined with `connect --as NAME` wait to be invited to matches. */
export class EntrantsRoom extends Room {
  override autoDispose = false;
  override maxClients = 1000;
  override maxMessagesPerSecond = 20;
  private readonly present = new Map<string, Client>();
  private readonly expected = new Set<{ name: string; greet(client: Client): void }>();

  get names(): string[] {
    return [...this.present.keys()];
  }

  override onJoin(client: Client, { name }: JoinOptions): void {
    if (name === undefined) throw new InputError('An entrant needs a name.');
    if (this.present.has(name)) throw new InputError(`A bot named "${name}" is already connected.`);
    this.present.set(name, client);
    client.userData = name;
    for (const waiter of this.expected) if (waiter.name === name) waiter.greet(client);
  }

  override onLeave(client: Client): void {
    this.present.delete(client.userData);
  }

  arrival(name: string): Promise<void> {
    let stop: () => void;
    return new Promise<void>((resolve) => (stop = this.whenPresent(name, () => resolve()))).then(() => stop());
  }

  /** The invitation stands until `over` settles, so a bot that is late or has dropped still gets it. */
  invite(name: string, invitation: ServerMessages['invitation'], over: Promise<unknown>): void {
    const stop = this.whenPresent(name, (client) => client.sendBytes('invitation', pack(invitation)));
    over.then(stop, stop);
  }

  private whenPresent(name: string, greet: (client: Client) => void): () => void {
    const waiter = { name, greet };
    const client = this.present.get(name);
    if (client) greet(client);
    this.expected.add(waiter);
    return () => void this.expected.delete(waiter);
  }
}
