import type { Command } from 'commander';
import { addAgent } from './agent.js';
import { addArena } from './arena.js';
import { addCompare } from './compare.js';
import { addConnect } from './connect.js';
import { addEval } from './eval.js';
import { addExample } from './example.js';
import { addExploit } from './exploit.js';
import { addMatch } from './match.js';
import { addMocap } from './mocap.js';
import { addRecord } from './record.js';
import { addReplay } from './replay.js';
import { addReport } from './report.js';
import { addRun } from './run.js';
import { addServe } from './serve.js';
import { addShove } from './shove.js';
import { addSubmit } from './submit.js';
import { addToken } from './token.js';
import { addTournament } from './tournament.js';
import { addTrain } from './train.js';
import { addWorker } from './worker.js';

/** Each adds its commands to the program, and imports what they need only when one runs, so that help is quick. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  addMatch,
  addTournament,
  addReport,
  addCompare,
  addReplay,
  addServe,
  addToken,
  addWorker,
  addConnect,
  addSubmit,
  addTrain,
  addEval,
  addExploit,
  addRecord,
  addExample,
  addRun,
  addShove,
  addAgent,
  addArena,
  addMocap,
];
