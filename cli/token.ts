import { Option, type Command } from 'commander';
import { unknownName } from '../core/errors.js';
import type { Role } from '../server/rooms/access.js';
import { ROLES } from '../server/rooms/names.js';
import type { Records } from '../server/service/records.js';
import { dataFlag } from './flags.js';
import { report, table } from './output.js';

interface TokenFlags {
  data: string;
  role?: Role;
}

export function addToken(program: Command): void {
  const group = program.command('token').description('manage who may use a server; a running one notices at once');
  const add = (name: string, about: string): Command => group.command(name).description(about).addOption(dataFlag());
  add('new', 'print a token for each name, in place of any earlier one')
    .argument('<name...>')
    .addOption(new Option('--role <role>', "by default the name's present one, or entrant").choices(ROLES))
    .action(issue);
  add('list', 'list who has a token').action(list);
  add('revoke', "make a name's token useless").argument('<name>').action(revoke);
}

async function withRecords<Result>({ data }: TokenFlags, use: (records: Records) => Result): Promise<Result> {
  const records = new (await import('../server/service/records.js')).Records(data);
  try {
    return use(records);
  } finally {
    records.close();
  }
}

async function issue(names: string[], flags: TokenFlags): Promise<void> {
  (await import('../server/service/records.js')).requireSoundName(...names);
  const tokens = await withRecords(flags, (records) => {
    const roles = new Map(records.holders().map(({ name, role }) => [name, role]));
    const holders = [...new Set(names)].map((name) => ({ name, role: flags.role ?? roles.get(name) ?? 'entrant' }));
    return holders.map((holder) => ({ ...holder, token: records.issueToken(holder) }));
  });
  const rows = tokens.map(({ name, token }) => [token, name]);
  report({ tokens }, () => table(rows, 2));
}

async function list(flags: TokenFlags): Promise<void> {
  const holders = await withRecords(flags, (records) => records.holders());
  report({ holders }, () => table([['role', 'name'], ...holders.map(({ name, role }) => [role, name])], 2));
}

async function revoke(name: string, flags: TokenFlags): Promise<void> {
  await withRecords(flags, (records) => {
    const names = records.holders().map((holder) => holder.name);
    if (!names.includes(name)) throw unknownName('token holder', name, names);
    records.revokeToken(name);
  });
  report({ revoked: name }, () => `Revoked the token of ${name}.`);
}
