import './agents/onnx/telemetry.js';

export { z } from 'zod';
export type { Arena, GameEvent, Options, Rules, Setup, Simulation } from './arenas/arena.js';
export type { ActionField, ActionLayout, Field, Layout } from './arenas/layout.js';
export { hashNumbers } from './arenas/math/hash.js';
export { deriveSeed, Random } from './arenas/math/random.js';
export type { Scene, SceneBody, Shape } from './arenas/scene.js';
export { InputError } from './common/errors.js';
