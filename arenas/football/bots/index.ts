import { inProcess } from '../../../agents/scripted/in-process.js';
import createPlaybook, { level } from './playbook.js';

export const playbook = inProcess(createPlaybook, level);
