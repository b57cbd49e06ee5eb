import { resolve } from 'node:path';
import { type Pass, readPass } from '../../blockers/pass';
import { openSlot } from '../../blockers/stored-graph';
import { REPO_PATTERN } from '../../core/config/unblocking';
import { InputError } from '../../core/errors';
import { required } from '../../forge/answer';
import type { Location } from '../../forge/location';
import type { Tracker } from '../../forge/tracker';
import type { Context } from '../command';
import { locate } from '../locate';
import { openCache } from '../open-cache';
import { openTracker } from '../open-forge';
import { subjectOfEvent } from './event';
import type { SourceInputs } from './fields';
import { conflictWith } from './member-settings';
import { findSettings, type Settings } from './settings';

/** About how long it takes a new process to get its first request out. */
const SENDING_MS = 40;

export interface OpenPass extends Pass {
  location: Location;
  requests: Record<string, number>;
  settings: Settings;
}

interface Source {
  location: Location;
  /** `owner/name` or `owner/*`. */
  repos: readonly string[];
  /** Whether the settings come from elsewhere than this repository's own config file. */
  isMember(repo: string): boolean;
  stateDir?: string;
  findSettings(tracker: Tracker): Promise<() => Promise<Settings>>;
}

interface Variant {
  eventFile?: string;
  rebuild?: boolean;
  mayChange?: boolean;
}

export function total(requests: Record<string, number>): number {
  return Object.values(requests).reduce((sum, count) => sum + count, 0);
}

/** An event nearly always leads to reading a body, so the parser loads while the first request is on its way. */
function warmUpParser(repo: string, serverUrl: string): void {
  const parse = (): unknown =>
    import('../../core/references/parse')
      .then(({ parseReferences }) => parseReferences({ body: 'Blocked by #1', repo, serverUrl }))
      .catch(() => {});
  setTimeout(parse, SENDING_MS).unref();
}

export async function readPassFrom(
  source: Source,
  context: Context,
  { eventFile, rebuild, mayChange }: Variant = {},
): Promise<OpenPass> {
  const { location } = source;
  const repos = [...new Set(source.repos.map((repo) => repo.toLowerCase()))];
  const serverUrl = location.kind === 'local' ? 'https://github.com' : location.serverUrl;
  const subject = eventFile
    ? await subjectOfEvent(resolve(context.cwd, eventFile), eventFile, location.repo)
    : undefined;
  // The forge's libraries load while the cache is on its way.
  const [slot, { tracker, requests }] = await Promise.all([
    openSlot(openCache(location, context, source.stateDir), serverUrl, repos),
    openTracker(location, context),
  ]);
  const readSettings = await source.findSettings(tracker);
  if (subject) warmUpParser(location.repo, serverUrl);
  const vetoes = new Map<string, Promise<string | undefined>>();
  let settings!: Settings;

  const pass = await readPass({
    tracker,
    slot,
    clock: context.clock,
    serverUrl,
    repos,
    subject,
    rebuild,
    mayChange,
    countRequests: () => total(requests),
    async vetoOn(repo) {
      if (source.isMember(repo) && !vetoes.has(repo)) vetoes.set(repo, conflictWith(settings.config, repo, tracker));
      return vetoes.get(repo);
    },
    async readSettings() {
      const [read, home] = await Promise.all([
        readSettings(),
        context.host === 'action' && tracker.repository(location.repo),
      ]);
      settings = read;
      if (home && !home.ok && home.reason === 'unavailable') required(home);
      return { config: read.config, isPublic: home && !(home.ok && home.value.private) };
    },
  });
  if (pass.cache === 'newer')
    context.log.warn('The cached graph is from a newer unsnag. It is left as it is, and not used.');
  if (settings.doubt) context.log.warn(settings.doubt);
  return { ...pass, location, requests, settings };
}

/** Finds the forge, the settings and the cache that the inputs mean, and reads the graph. */
export async function openPass(inputs: SourceInputs, context: Context, variant?: Variant): Promise<OpenPass> {
  const patterns = inputs.repo ?? inputs.repos ?? [];
  const malformed = patterns.find((pattern) => !REPO_PATTERN.test(pattern));
  if (malformed) throw new InputError(`A repository must be given as OWNER/NAME or OWNER/*, not "${malformed}".`);

  // A hub's settings are those of the repository that it runs in. On a command line, the first one named is the hub.
  const [first] = context.host === 'cli' ? patterns : [];
  const location = await locate({ ...inputs, repo: first?.replace('*', '.github') }, context);
  const home = first?.endsWith('*') ? undefined : location;
  if (location.kind === 'local' && patterns.length > 0)
    throw new InputError('The local tracker has one repository. Leave out --repo.');
  const source = {
    location,
    repos: patterns.length > 0 ? patterns : [location.repo],
    isMember: (repo: string) => !inputs.config && repo !== home?.repo.toLowerCase(),
    stateDir: inputs.stateDir,
    findSettings: (tracker: Tracker) => findSettings(inputs.config, home, tracker, context),
  };
  return readPassFrom(source, context, variant);
}
