/**
 * Rapier reads `performance.now` 28 times a step even with its profiler off, which is a tenth of a hockey match.
 * Each of its builds keeps the first `performance` that it meets, so its first step is shown one that costs nothing.
 */
export function stopRapiersClock(newWorld: () => { step(): void; free(): void }): void {
  const real = Object.getOwnPropertyDescriptor(globalThis, 'performance')!;
  Object.defineProperty(globalThis, 'performance', { value: { now: () => 0 }, configurable: true });
  const world = newWorld();
  world.step();
  world.free();
  Object.defineProperty(globalThis, 'performance', real);
}
