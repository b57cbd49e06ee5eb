import ncc from '@vercel/ncc';
import { minifySync } from 'oxc-minify';

/** Actions run on the runner's own Node, and no runner has a newer one. */
export const TARGET = 'node24';

/** ncc minifies only its entry, and nearly all of the code is in chunks. */
function minified(name: string, source: string): string {
  // For stack traces, and for libraries that tell a class by its name.
  const keepNames = { function: true, class: true };
  const { code, errors } = minifySync(name, source, {
    module: true,
    mangle: { keepNames },
    compress: { keepNames, target: TARGET },
    // One wider character would make V8 keep the whole file at two bytes a character.
    codegen: { asciiOnly: true, legalComments: 'none' },
  });
  if (errors.length > 0) throw new Error(`${name} could not be minified: ${errors[0]?.message}`);
  return code;
}

/** The files of a JavaScript entry's bundle, by name. Each `import()` becomes a chunk. */
export async function build(entry: string): Promise<Map<string, Buffer>> {
  const options = {
    cache: false,
    quiet: true,
    esm: true,
    filename: 'index.js',
    target: 'es2022',
    license: 'licenses.txt',
  };
  const { code, assets } = await ncc(entry, options);
  const files = Object.entries<{ source: string | Buffer }>({ ...assets, 'index.js': { source: code } });
  return new Map(
    files.map(([name, { source }]) => [
      name,
      Buffer.from(name.endsWith('index.js') ? minified(name, source.toString()) : source),
    ]),
  );
}
