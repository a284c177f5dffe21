import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import '../agents/onnx/telemetry.js';
import { InputError, isInputError, messageOf, systemFailureOf } from '../core/errors.js';
import { isBrokenPipe } from '../core/node/platform.js';
import { COMMANDS } from './commands.js';
import { EXIT_BAD_INPUT, notify, printJson } from './output.js';

const program = new Command('touchline')
  .description('Matches, tournaments and training for game-playing agents')
  .version(createRequire(import.meta.url)('../../package.json').version)
  .option('--json', 'print one JSON document on stdout')
  .on('option:json', printJson)
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();
for (const register of COMMANDS) register(program);

/** A full disk or a closed folder is no fault in the code, unless that is a user's script, whose stack they need. */
function explained(error: unknown): unknown {
  const failure = program.args[0] === 'run' ? undefined : systemFailureOf(error);
  return failure ? new InputError(`Cannot use ${failure.path ?? 'a file'}: ${failure.reason}.`) : error;
}

// console.log ignores errors, so a result that is redirected to a full disk would be lost in silence.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (isBrokenPipe(error)) return;
  notify(`touchline: Cannot write the output: ${systemFailureOf(error)?.reason ?? messageOf(error)}.`);
  process.exitCode = EXIT_BAD_INPUT;
});

try {
  await program.parseAsync();
} catch (thrown) {
  const error = explained(thrown);
  if (error instanceof CommanderError && error.exitCode === 0) process.exit(0);
  const hint = (await import('./hints.js')).hintFor(error, program);
  const isCrash = !isInputError(error) && !(error instanceof CommanderError);
  if (isCrash) console.error(error);
  else if (isInputError(error)) console.error(`touchline: ${error.message}`);
  if (hint) notify(hint);
  process.exit(isCrash ? 1 : EXIT_BAD_INPUT);
}
