import { inProcess } from '../in-process.js';
import createPlaybook, { level } from './playbook.js';

export const playbook = inProcess(createPlaybook, level);
