// The part of the library that an arena is written with. It also runs in a browser.
export { z } from 'zod';
export { defineArena } from './arena.js';
export type { Arena, GameEvent, Options, Rules, Setup, Simulation, Timing } from './arena.js';
export { Photographer } from './camera/photographer.js';
export { parseCamera, type Camera, type CameraRequest } from './camera/settings.js';
export { assetOf, type Asset } from './asset.js';
export type { ActionField, ActionLayout, Field, Layout } from './layout.js';
export { hashNumbers } from './math/hash.js';
export { deriveSeed, Random } from './math/random.js';
export { Vec3 } from './math/vec3.js';
export { startScenario, withScenarios, type ScenarioJudge } from './scenario/scenario.js';
export type { Placement, Staging } from './scenario/staging.js';
export type { Scene, SceneBody, Shape } from './scene.js';
