import { z } from 'zod';
import type { Ground } from '../../../core/bodies/humanoid/figure.js';
import { Turf } from '../../../core/bodies/humanoid/turf.js';
import { RapierField, type FieldKind } from '../../football/rules/field.js';
import { StandInField } from '../../football/surrogate/field.js';
import { StandIn } from '../surrogate/stand-in.js';

export const physics = z
  .enum(['rapier', 'stand-in'])
  .default('rapier')
  .describe("Football's physics, or a faster likeness of it to train in");

export const groundFor = (options: { physics: z.output<typeof physics> }): Ground =>
  options.physics === 'rapier' ? new Turf() : new StandIn();

export const fieldFor = (options: { physics: z.output<typeof physics> }): FieldKind =>
  options.physics === 'rapier' ? RapierField : StandInField;
