/** One line of a benchmark's table. */
export interface Row {
  name: string;
  /** What was measured, with its unit: a ratio, a count of requests, or memory. */
  figure: string;
  /** The target, where there is one, and whether the figure meets it. */
  target?: { text: string; met: boolean };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export async function milliseconds(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** The median time of each action. They take turns, so that a busy moment slows them all alike. */
export async function interleaved<Name extends string>(
  rounds: number,
  actions: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(actions).map(([name, action]) => ({
    name,
    action,
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { action, times } of entries) times.push(await milliseconds(action));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** Runs one player at a time, each until it ends or calls `pass`. */
export function inTurns<T>(players: readonly ((pass: () => Promise<void>) => Promise<T>)[]): Promise<T[]> {
  const waiting: (() => void)[] = [];
  const wait = (): Promise<void> => new Promise((resolve) => waiting.push(resolve));
  const next = (): void => waiting.shift()?.();
  function pass(): Promise<void> {
    const turn = wait();
    next();
    return turn;
  }
  const results = players.map((player) => wait().then(() => player(pass).finally(next)));
  next();
  return Promise.all(results);
}

export function ratio(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : 1)}x`;
}

export function megabytes(value: number): string {
  return `${Math.round(value)} MB`;
}

/** A row for a figure that must not exceed `limit`. */
export function atMost(name: string, value: number, limit: number, format: (value: number) => string = ratio): Row {
  return { name, figure: format(value), target: { text: `at most ${format(limit)}`, met: value <= limit } };
}
