const DATA = '\x01';
const PROGRESS = '\x02';
const FLUSH = '0000';
const REASON = /^reason: (\S+) (.*)\n/gm;

function packetsOf(stream: string): string[] {
  const packets: string[] = [];
  for (let at = 0; at < stream.length;) {
    const length = Math.max(4, Number.parseInt(stream.slice(at, at + 4), 16));
    if (length > 4) packets.push(stream.slice(at + 4, at + length));
    at += length;
  }
  return packets;
}

function packet(content: string): string {
  return (content.length + 4).toString(16).padStart(4, '0') + content;
}

/**
 * git reports any refusal by a hook as "hook declined". GitHub gives the rule, and words the other refs of an
 * atomic push as git words a lost race.
 */
export function withReasons(report: Buffer): Buffer {
  if (!report.includes('hook declined')) return report;
  const packets = packetsOf(report.toString('latin1'));
  const band = (mark: string): string =>
    packets
      .filter((content) => content.startsWith(mark))
      .map((content) => content.slice(1))
      .join('');
  const reasons = new Map([...band(PROGRESS).matchAll(REASON)].map(([, ref, reason]) => [ref, reason]));
  const statuses = packetsOf(band(DATA)).map((status) =>
    status
      .replace(/^ng (\S+) hook declined/, (_, ref) => `ng ${ref} ${reasons.get(ref)}`)
      .replace('atomic push failure', 'atomic transaction failed'),
  );
  const progress = band(PROGRESS)
    .replace(REASON, '')
    .replace(/^error: hook declined.*\n/gm, '');
  return Buffer.from(
    packet(PROGRESS + progress) + packet(DATA + statuses.map(packet).join('') + FLUSH) + FLUSH,
    'latin1',
  );
}
