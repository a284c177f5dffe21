import { STICK } from '../../../core/controls.js';
import { DRILLS, type DrillName } from './drill-names.js';
import type { Control, Scene } from '../../../core/scene.js';
import { attackSign } from './pitch.js';

const drill = (label: string, name: DrillName, key: string, button?: number): Control => ({
  label,
  field: 'order',
  value: DRILLS.indexOf(name),
  isChoice: true,
  keys: [key],
  ...(button !== undefined && { gamepad: { button } }),
});

/** A person plays at the level `drill`. */
export const STEERED: Pick<Scene, 'controls' | 'steering'> = {
  steering: { field: 'drill', mate: 'to', face: 'face', frames: [0, 1].map(attackSign) },
  controls: [
    { label: 'Up', field: 'ahead', value: 1, ...STICK.up },
    { label: 'Down', field: 'ahead', value: -1, ...STICK.down },
    { label: 'Left', field: 'right', value: -1, ...STICK.left },
    { label: 'Right', field: 'right', value: 1, ...STICK.right },
    drill('Dribble', 'dribble', 'ShiftLeft', 2),
    drill('Kick', 'kick', 'KeyE', 0),
    drill('Shoot', 'shoot', 'Space', 1),
    drill('Pass', 'pass', 'KeyF'),
    drill('Receive', 'receive', 'KeyR'),
    drill('Tackle', 'tackle', 'KeyT'),
    drill('Keep goal', 'keep', 'KeyG'),
  ],
};
