import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import '../agents/onnx/telemetry.js';
import { isInputError } from '../common/errors.js';
import { COMMANDS } from './commands.js';
import { EXIT_BAD_INPUT, notify } from './output.js';

const program = new Command('touchline')
  .description('Matches, tournaments and training for game-playing agents')
  .version(createRequire(import.meta.url)('../../package.json').version)
  .option('--json', 'print one JSON document on stdout')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();
for (const register of COMMANDS) register(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError && error.exitCode === 0) process.exit(0);
  const hint = (await import('./hints.js')).hintFor(error, program);
  const isCrash = !isInputError(error) && !(error instanceof CommanderError);
  if (isCrash) console.error(error);
  else if (isInputError(error)) console.error(`touchline: ${error.message}`);
  if (hint) notify(hint);
  process.exit(isCrash ? 1 : EXIT_BAD_INPUT);
}
