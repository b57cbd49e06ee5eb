// The bundle's entry. Each host is a chunk of its own, so neither loads the other's libraries.
import { keepCompiledCode } from './cli/compile-cache';

export async function cli(args: readonly string[]): Promise<void> {
  keepCompiledCode(process.env);
  const { runCli } = await import('./cli/main');
  await runCli(args);
}

export async function rootAction(): Promise<void> {
  const { runRootAction } = await import('./action/main');
  await runRootAction();
}

export async function compositeAction(name: string): Promise<void> {
  const { runCompositeAction } = await import('./action/main');
  await runCompositeAction(name);
}
