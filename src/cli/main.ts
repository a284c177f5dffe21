import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import '../agents/onnx/telemetry.js';
import { isInputError } from '../common/errors.js';
import { COMMANDS } from './commands.js';
import { EXIT_BAD_INPUT } from './output.js';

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
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_BAD_INPUT);
  if (!isInputError(error)) throw error;
  console.error(`touchline: ${error.message}`);
  process.exit(EXIT_BAD_INPUT);
}
