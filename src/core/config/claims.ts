import * as z from 'zod';
import { labelSchema } from './unblocking';

function claimsSchema() {
  const label = labelSchema();
  return z.strictObject({
    branch: z
      .string()
      .trim()
      .regex(
        /^[^\s{}:~^?*[\\]*\{number\}[^\s{}:~^?*[\\]*$/,
        'must be a branch name with {number} in it, such as agent/{number}.',
      )
      .describe("The branch that an agent opens its pull request from, with `{number}` for the issue's number."),
    base: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe('The branch that it opens it into. Defaults to the default branch.'),
    budget_minutes: z
      .int()
      .min(1)
      .max(525_600)
      .default(360)
      .describe('How long a claim may go without a pull request.'),
    max_attempts: z
      .int()
      .min(1)
      .default(3)
      .describe('An issue goes on hold when this many claims in a row have run out.'),
    claimed_label: label.optional().describe('Marks a claimed issue. Defaults to the first of `labels.started`.'),
    review_label: label
      .optional()
      .describe('Marks an issue with a pull request. Defaults to the second of `labels.started`.'),
    hold_label: label
      .optional()
      .describe('Marks an issue that was put on hold. Defaults to the last of `labels.held`.'),
  });
}

export function claimsShape() {
  return { claims: claimsSchema().optional().describe('Turns on the reaping of issues that agents claimed.') };
}

export type ClaimsConfig = z.output<ReturnType<typeof claimsSchema>>;
