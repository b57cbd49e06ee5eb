import * as z from 'zod';
import { conform, parseYaml, type Source, versionOf } from '../document';
import { InputError } from '../errors';
import { ONCE } from '../problems';
import { attentionShape } from './attention';
import { claimsShape } from './claims';
import { type DeliveryConfig, deliveryConfigSchema, deliveryShape, roleRelations } from './delivery';
import { DEFAULTS, SECTION_KEYS } from './sections.generated';
import { unblockingShape } from './unblocking';

export const CONFIG_PATH = '.github/unsnag.yml';
export const CONFIG_VERSION = 1;
export const MAX_CONFIG_BYTES = 256 * 1024;

const versionShape = () => ({ version: z.literal(CONFIG_VERSION).optional().describe('The format of this file.') });

export const SECTIONS = [versionShape, unblockingShape, deliveryShape, claimsShape, attentionShape];

export const configSchema = z.lazy(() =>
  z.strictObject({
    ...versionShape(),
    ...unblockingShape(),
    ...deliveryShape(),
    ...claimsShape(),
    ...attentionShape(),
  }),
);

export type Config = z.output<typeof configSchema>;

/** Building all of `configSchema` takes a tenth of a short command's time, and most files set few of its sections. */
function schemaFor(value: object): z.ZodType<Config> {
  const indexes = new Set(Object.keys(value).map((key) => SECTION_KEYS.findIndex((keys) => keys.includes(key))));
  if (indexes.has(-1)) return configSchema;
  const shapes = SECTIONS.filter((_, index) => indexes.has(index)).map((shape) => shape());
  return z.strictObject(Object.assign({}, ...shapes)).transform((given) => ({ ...JSON.parse(DEFAULTS), ...given }));
}

/** The settings in a config file, or the defaults when there is none. */
export async function parseConfig(source: Source | undefined): Promise<Config> {
  if (!source) return JSON.parse(DEFAULTS);
  if (source.text.length > MAX_CONFIG_BYTES) {
    throw new InputError(`${source.name} is larger than the limit of ${MAX_CONFIG_BYTES / 1024} KiB.`);
  }
  const value = (await parseYaml(source)) ?? {};
  const version = versionOf(value);
  if (version > CONFIG_VERSION)
    throw new InputError(`${source.name} has format version ${version}. Upgrade unsnag to read it.`);
  return conform(source, schemaFor(value), value, roleRelations);
}

export function hasRoles(config: Config): boolean {
  return config.implementation_roles.length > 0;
}

export function deliveryConfig(config: Config): DeliveryConfig {
  if (!hasRoles(config)) {
    throw new InputError(
      `A delivery needs roles, implementation_roles, reviewer_role and repair_role in ${CONFIG_PATH}. ` +
        'Run "unsnag init" to write them.',
    );
  }
  return deliveryConfigSchema.parse(config, ONCE);
}
