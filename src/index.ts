import './agents/onnx/telemetry.js';

export { z } from 'zod';
export type { Arena, GameEvent, Options, Rules, Setup, Simulation } from './arenas/arena.js';
export type { ActionField, ActionLayout, Field, Layout } from './arenas/layout.js';
export { hashNumbers } from './arenas/math/hash.js';
export { deriveSeed, Random } from './arenas/math/random.js';
export type { Scene, SceneBody, Shape } from './arenas/scene.js';
export { InputError } from './common/errors.js';
export { clipSeconds, frameCount, framePose, measureClip, poseAt, type Clip } from './mocap/clip.js';
export { clipsOfSplit, isHeldOut, loadClipSet, type ClipSet, type Split } from './mocap/clip-set.js';
export { mirror, resample, retime, stitch, trim } from './mocap/edit.js';
export { importFile, type ImportOptions } from './mocap/import-file.js';
export type { Agent, AgentFactory, Seat, Status } from './agents/agent.js';
export type { Action, Bot, CreateAgent, Observation } from './agents/bot.js';
export { checkArena, type ArenaReport } from './server/conformance/check-arena.js';
export { loadArena } from './server/match/load-arena.js';
export { playMatch, type PlayedMatch, type PlayOptions } from './server/match/play.js';
export { readReplay, verifyReplay } from './server/match/playback.js';
export { decodeReplay, type Replay } from './server/match/replay.js';
export type { MatchResult } from './server/match/result.js';
export { planMatch, type MatchRequest, type MatchSpec } from './server/match/spec.js';
export { MatchServer, type ServeOptions } from './server/rooms/server.js';
export type { Standing, Table } from './server/tournament/standings.js';
export { runTournament } from './server/tournament/tournament.js';
export { evaluate, type Evaluation, type EvaluationRequest } from './training/environment/evaluate.js';
export {
  VectorEnvironment,
  type EnvironmentRequest,
  type FinishedEpisode,
} from './training/environment/vector-environment.js';
export { loadTask, type TaskRequest } from './training/tasks/open-task.js';
export { defineTask, type Reward, type Start, type Task } from './training/tasks/task.js';
