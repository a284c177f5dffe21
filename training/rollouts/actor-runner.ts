// How a thread runs an actor. Between the steps of a cohort, whose games have pushed the network out of the processor's
// cache, every node and output is slow. So only the part that acts runs there, and the whole runs later on many steps.
import { withOnlyOutputs } from '../../agents/onnx/format.js';
import { loadModel, type Model } from '../../agents/onnx/model.js';
import { NEXT_STATE } from '../../agents/onnx/policy.js';
import { freeNow } from '../engine/free-now.js';
import type { Actor, Columns } from './rollout.js';

/** About how many rows wait for one run of the whole actor. */
const WAITING_ROWS = 1024;
/** A rollout with fewer observed numbers would take longer to optimise its actor than that saves. */
const WORTH_OPTIMISING = 2 ** 20;

/** Is given all the actor's outputs for each step in turn. They are valid only during the call. */
type Recorder = (outputs: Columns, step: number) => void;

/** One cohort's steps through one rollout. */
interface RunnerSteps {
  /** Gives at least the `actions` and any next state. */
  act(inputs: Columns): Promise<Columns>;
  /** Takes one more step, which is only recorded. By its end all the others have been. */
  finish(inputs: Columns): Promise<unknown>;
}

export interface ActorRunner {
  readonly whole: Model;
  /** For `steps` in all, with `rows` in each. */
  begin(rows: number, steps: number, record: Recorder): RunnerSteps;
  dispose(): Promise<void>;
}

/** Runs the whole actor at each step of a rollout that has so many observed `numbers`. */
export async function immediateRunner({ bytes }: Actor, numbers: number): Promise<ActorRunner> {
  const whole = await loadModel(bytes, { optimise: numbers >= WORTH_OPTIMISING });
  const begin: ActorRunner['begin'] = (_rows, _steps, record) => {
    let step = 0;
    const act: RunnerSteps['act'] = async (inputs) => {
      const outputs = await whole.run(inputs);
      record(outputs, step++);
      return outputs;
    };
    return { act, finish: act };
  };
  return { whole, begin, dispose: whole.dispose };
}

/** Keeps each step's inputs, and runs only the part of the actor that the games wait for. */
export async function deferredRunner({ bytes }: Actor): Promise<ActorRunner> {
  // Optimising them would take longer than it saves in one rollout.
  const whole = await loadModel(bytes, { optimise: false });
  const acting = await loadModel(withOnlyOutputs(bytes, ['actions', NEXT_STATE]), { optimise: false });
  const begin: ActorRunner['begin'] = (rows, steps, record) => {
    const capacity = Math.min(steps, Math.ceil(WAITING_ROWS / rows));
    /** The inputs of the steps that are yet to be recorded. */
    const pending: Record<string, Float32Array> = {};
    let [waiting, recorded] = [0, 0];
    /** Returns whether there is room for no more. */
    function keep(inputs: Columns): boolean {
      for (const { name } of whole.inputs) {
        const { length } = inputs[name];
        (pending[name] ??= new Float32Array(capacity * length)).set(inputs[name], waiting * length);
      }
      return ++waiting === capacity;
    }
    async function flush(): Promise<void> {
      const outputs = await whole.run(stepsOf(pending, capacity, 0, waiting));
      for (let step = 0; step < waiting; step++) record(stepsOf(outputs, waiting, step, step + 1), recorded++);
      freeNow(Object.values(outputs));
      waiting = 0;
    }
    return {
      act: (inputs) => (keep(inputs) ? flush().then(() => acting.run(inputs)) : acting.run(inputs)),
      finish(inputs) {
        keep(inputs);
        return flush();
      },
    };
  };
  return { whole, begin, dispose: () => acting.dispose().finally(whole.dispose) };
}

/** Views of some of the `steps` that each column holds. */
function stepsOf(columns: Columns, steps: number, first: number, end: number): Columns {
  const views: Record<string, Float32Array> = {};
  for (const name in columns) {
    const width = columns[name].length / steps;
    views[name] = columns[name].subarray(first * width, end * width);
  }
  return views;
}
