import { EventEmitter, once } from 'node:events';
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
  /** Emits `remote:NAME`, with its client. */
  private readonly arrivals = new EventEmitter().setMaxListeners(0);

  get names(): string[] {
    return [...this.present.keys()];
  }

  override onJoin(client: Client, { name }: JoinOptions): void {
    if (name === undefined) throw new InputError('An entrant needs a name.');
    if (this.present.has(name)) throw new InputError(`A bot named "${name}" is already connected.`);
    this.present.set(name, client);
    client.userData = name;
    this.arrivals.emit(`remote:${name}`, client);
  }

  override onLeave(client: Client): void {
    this.present.delete(client.userData);
  }

  async arrival(name: string): Promise<void> {
    if (!this.present.has(name)) await once(this.arrivals, `remote:${name}`);
  }

  /** The invitation stands until `over` settles, so a bot that is late or has dropped still gets it. */
  invite(name: string, invitation: ServerMessages['invitation'], over: Promise<unknown>): void {
    const greet = (client?: Client): void => client?.sendBytes('invitation', pack(invitation));
    const stop = (): unknown => this.arrivals.off(`remote:${name}`, greet);
    greet(this.present.get(name));
    this.arrivals.on(`remote:${name}`, greet);
    over.then(stop, stop);
  }
}
