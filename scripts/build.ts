import ncc from '@vercel/ncc';
import { minifySync } from 'oxc-minify';

/**
 * Node 20 compiles a function in parentheses as it reads it, but an arrow only when it is called, and so reads it twice.
 * webpack wraps each module in an arrow. Node 24 takes the two alike.
 */
export function compiledOnce(code: string): string {
  return code.replace(/^\/\*\*\*\/ \((\([\w, ]*\)) => \{$/gm, '(function $1 {');
}

/** ncc minifies only its entry, and nearly all of the code is in chunks. */
function minified(name: string, source: string): string {
  // For stack traces, and for libraries that tell a class by its name.
  const keepNames = { function: true, class: true };
  const { code, errors } = minifySync(name, source, {
    module: true,
    mangle: { keepNames },
    compress: { keepNames, target: 'es2022' },
    // One wider character would make V8 keep the whole file at two bytes a character.
    codegen: { asciiOnly: true, legalComments: 'none' },
  });
  if (errors.length > 0) throw new Error(`${name} could not be minified: ${errors[0]?.message}`);
  return code;
}

/** The files of an entry's bundle, by name. Each `import()` becomes a chunk, which `rewrite` may change. */
export async function build(entry: string, rewrite = (code: string): string => code): Promise<Map<string, Buffer>> {
  const options = { cache: false, quiet: true, transpileOnly: true, target: 'es2022', license: 'licenses.txt' };
  const { code, assets } = await ncc(entry, options);
  const files = Object.entries<{ source: string | Buffer }>({ ...assets, 'index.js': { source: code } });
  return new Map(
    files.map(([name, { source }]) => [
      name,
      Buffer.from(name.endsWith('index.js') ? minified(name, rewrite(source.toString())) : source),
    ]),
  );
}
