import { plural } from '../../src/core/text';
import { startGitHub } from '../../test/rig/github';
import { releaseFolder } from '../../test/rig/product';
import { inTurns, median, megabytes, type Row, ratio } from '../measure';
import { type Sample, type Scenario, sampler } from './sampler';

const ROUNDS = Number(process.env.ROUNDS ?? 5);

async function play(scenario: Scenario, scale: number, pass: () => Promise<void>): Promise<Sample[]> {
  const github = await startGitHub();
  const samples: Sample[] = [];
  try {
    await scenario(sampler(github, samples, pass), scale);
    return samples;
  } finally {
    await github.close();
  }
}

function summarise(samples: Sample[]): { text: string; milliseconds: number; peak: number } {
  const peak = Math.max(...samples.map((sample) => sample.megabytes));
  const requests = Math.max(...samples.map((sample) => sample.requests));
  const overFloor = median(samples.map((sample) => sample.milliseconds / sample.floor));
  const text = `${plural(requests, 'request')}, ${ratio(overFloor)} the floor, ${megabytes(peak)}`;
  return { text, milliseconds: median(samples.map((sample) => sample.milliseconds)), peak };
}

async function rowsOf(scenario: Scenario, scale: number, limit: number): Promise<Row[]> {
  const [small, large]: [Sample[], Sample[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    // The two sizes of a command run back to back, so that a busy moment slows both alike.
    const [usual = [], scaled = []] = await inTurns([1, scale].map((size) => (pass) => play(scenario, size, pass)));
    small.push(...usual);
    large.push(...scaled);
  }
  return [...new Set(small.map(({ name }) => name))].map((name) => {
    const [usual, scaled] = [small, large].map((all) => summarise(all.filter((sample) => sample.name === name)));
    const [time, memory] = [scaled.milliseconds / usual.milliseconds, scaled.peak / usual.peak];
    return {
      name,
      figure: `${usual.text}; at ${scale}x: ${scaled.text}; growth: ${ratio(time)} in time, ${ratio(memory)} in memory`,
      target: { text: `growth at most ${ratio(limit)}`, met: Math.max(time, memory) <= limit },
    };
  });
}

/** Plays each scenario at its usual size and at `scale` times that. Time and memory may grow by `limit`. */
export async function compareSizes(scenarios: Record<string, Scenario>, scale: number, limit: number): Promise<Row[]> {
  await releaseFolder();
  const wanted = process.env.SCENARIOS?.split(',');
  const rows: Row[] = [];
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (!wanted || wanted.includes(name)) rows.push(...(await rowsOf(scenario, scale, limit)));
  }
  return rows;
}
