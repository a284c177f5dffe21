type Arrays<Name extends string> = Readonly<Record<Name, Float32Array>>;
type Run<Input extends string, Outputs> = (inputs: Arrays<Input>) => Promise<Outputs>;

/** Calls that come together, with inputs of one size, share a run of the network. It may change a result's last bits. */
export function inBatches<Input extends string, Outputs extends Partial<Arrays<string>>>(
  run: Run<Input, Outputs>,
): Run<Input, Outputs> {
  let waiting: Arrays<Input>[] = [];
  let answer: Promise<Outputs>;
  /** Kept from one run to the next. */
  const joined = {} as Record<Input, Float32Array>;

  function runAll(): Promise<Outputs> {
    const calls = waiting;
    waiting = [];
    for (const name in calls[0]) {
      const { length } = calls[0][name];
      if (joined[name]?.length !== calls.length * length) joined[name] = new Float32Array(calls.length * length);
      calls.forEach((inputs, call) => joined[name].set(inputs[name], call * length));
    }
    return run(joined);
  }

  return async (inputs) => {
    const calls = waiting;
    const call = calls.push(inputs) - 1;
    if (call === 0) answer = Promise.resolve().then(runAll);
    const all = (await answer) as Arrays<string>;
    const own: Record<string, Float32Array> = {};
    for (const name in all) {
      const length = all[name].length / calls.length;
      own[name] = all[name].subarray(call * length, (call + 1) * length);
    }
    return own as Outputs;
  };
}
