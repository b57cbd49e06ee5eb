import { Option, Command as Program } from 'commander';
import type { Command } from '../commands/command';
import { type Field, fieldsOf } from '../commands/inputs';
import { commandsFor } from '../commands/registry';
import { VERSION } from '../core/version.generated';

export type Execute = (command: Command, given: Record<string, unknown>) => Promise<void>;

function describe(field: Field): string {
  const shown = field.default === undefined || field.default === false ? '' : String(field.default);
  return `${field.description.replaceAll('`', '')}${shown && ` (default: ${shown})`}`;
}

function optionFor(field: Field): Option {
  if (field.kind === 'flag') {
    return field.default === true
      ? new Option(`--no-${field.name}`, `Turn off: ${field.description.replaceAll('`', '')}`)
      : new Option(`--${field.name}`, describe(field));
  }
  const option = new Option(`--${field.name} <${field.placeholder ?? 'value'}>`, describe(field));
  return field.kind === 'list' ? option.argParser((value, earlier: string[] = []) => [...earlier, value]) : option;
}

function parentOf(program: Program, words: readonly string[], commands: readonly Command[]): Program {
  const [group] = words;
  if (words.length < 2 || group === undefined) return program;
  const members = commands.filter(({ name }) => name.startsWith(`${group} `)).map(({ name }) => name.split(' ')[1]);
  const existing = program.commands.find((candidate) => candidate.name() === group);
  return existing ?? program.command(group).description(`Subcommands: ${members.join(', ')}.`);
}

/** The command line, with the options of the commands that `args` names. It throws where commander would exit. */
export function buildProgram(execute: Execute, args: readonly string[]): Program {
  const program = new Program('unsnag')
    .description('Unblock issues, deliver task graphs, reap dead runs and explain what is stuck.')
    .version(VERSION)
    .exitOverride()
    .configureHelp({ subcommandTerm: (subcommand) => subcommand.name() })
    .addHelpText('after', '\nNew here? Try "unsnag demo", then "unsnag init" in your repository.');

  const all = commandsFor('cli');
  const named = all.filter(({ name }) => name.split(' ')[0] === args[0]);
  const commands = named.length > 0 ? named : all;
  for (const command of commands) {
    const words = command.name.split(' ');
    const positionals = command.positionals ?? [];
    const fields = words.every((word) => args.includes(word)) ? fieldsOf(command, 'cli') : [];
    const subcommand = parentOf(program, words, commands)
      .command(words.at(-1) ?? command.name)
      .summary(command.summary)
      .description([command.summary, command.details].filter(Boolean).join('\n\n'));

    for (const field of positionals.flatMap((key) => fields.filter((candidate) => candidate.key === key))) {
      subcommand.argument(field.required ? `<${field.name}>` : `[${field.name}]`, describe(field));
    }
    for (const field of fields) if (!positionals.includes(field.key)) subcommand.addOption(optionFor(field));
    subcommand.option('--json', 'Print the result as JSON. Progress goes to stderr.');
    if (command.examples) subcommand.addHelpText('after', `\nExamples:\n  ${command.examples.join('\n  ')}`);

    subcommand.action(() => {
      const byPosition = positionals.map((key, index) => [key, subcommand.processedArgs[index]]);
      return execute(command, { ...subcommand.opts(), ...Object.fromEntries(byPosition) });
    });
  }
  return program;
}
