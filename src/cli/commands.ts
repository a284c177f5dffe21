import type { Command } from 'commander';

/** Each adds its commands to the program, and imports what they need only when one runs, so that help is quick. */
export const COMMANDS: readonly ((program: Command) => void)[] = [];
