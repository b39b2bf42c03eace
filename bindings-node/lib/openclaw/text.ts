// Words for people. File names and signers' names come from the skill, so none may move the cursor or start a line.

import type { Reason } from "../generated/types.js";

/** One line of at most `most` UTF-16 units, in which what cannot be seen is spelt out. */
export function printable(text: string, most = Infinity): string {
  const line = text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
  return line.length > most ? `${line.slice(0, most - 1).toWellFormed()}…` : line;
}

export function describe({ code, message }: Reason): string {
  return `${code}: ${message}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
