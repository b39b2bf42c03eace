// The way to the addon: arguments go as their kind and bytes, and the answer comes as JSON.

import { fileURLToPath } from "node:url";
import { types } from "node:util";

import { TIMES } from "./generated/times.js";
import { type Argument, native } from "./native.js";

/** No reader takes more than 256 MiB, so one byte more gets the same verdict as any amount. */
const MOST_BYTES = (256 << 20) + 1;

/** The unencrypted PEM of each `PrivateKey`, where no inspection or serialisation finds it. */
export const secrets = new WeakMap<object, Uint8Array>();

interface Exception {
  kind: "wrong_type" | "wrong_value" | "passphrase" | "file" | "unexpected";
  message: string;
  argument?: string;
  errno?: string;
  path?: string;
}

/** A list that crosses item by item, so that bytes and paths keep their kinds. */
export class Each {
  constructor(readonly items: unknown) {}
}

export function call<Result>(operation: string, subject: object, options: object = {}): Result {
  return decode(operation, native.call(operation, encodeAll(subject, options)));
}

export async function callAsync<Result>(operation: string, subject: object, options: object = {}): Promise<Result> {
  return decode(operation, await native.callAsync(operation, encodeAll(subject, options)));
}

function encodeAll(subject: object, options: unknown): Argument[] {
  if (!isPlain(options)) {
    throw exception({ kind: "wrong_type", argument: "options", message: "options: it must be a plain object" });
  }
  const all: Record<string, unknown> = { ...options, ...subject };
  const encoded: Argument[] = [];
  const add = (name: string, value: unknown): void => {
    try {
      encoded.push(encode(name, value));
    } catch (cause) {
      const message = `${name}: ${cause instanceof Error ? cause.message : "it cannot be read"}`;
      throw exception({ kind: "wrong_value", argument: name, message });
    }
  };
  for (const [name, value] of Object.entries(all)) {
    if (value instanceof Each) {
      if (!Array.isArray(value.items)) {
        throw exception({ kind: "wrong_type", argument: name, message: `${name}: it must be an array` });
      }
      for (const item of value.items) add(name, item ?? null);
    } else if (value !== undefined && value !== null) {
      add(name, value);
    }
  }
  return encoded;
}

function encode(name: string, value: unknown): Argument {
  if (typeof value === "string") return [name, "text", value.isWellFormed() ? value : illFormed(value)];
  if (Array.isArray(value)) return [name, "json", JSON.stringify(value)];
  if (types.isUint8Array(value)) return [name, "bytes", steady(value)];
  if (types.isAnyArrayBuffer(value)) return [name, "bytes", steady(new Uint8Array(value))];
  if (value instanceof URL) return [name, "path", fileURLToPath(value)];
  const pem = secrets.get(value as object);
  return pem ? [name, "key", pem] : [name, "json", JSON.stringify(value, faithful)];
}

/** Keeps half a surrogate pair invalid as UTF-8, so that the text gets the verdict that such a file would. */
function illFormed(text: string): Uint8Array {
  // Not a Buffer: small ones share their memory with the rest of the process, and the text may be a secret.
  const bytes = new TextEncoder().encode(`${text}.`);
  return bytes.fill(0xed, -1);
}

/** JSON would turn anything else into null or `{}`, and a limit that was meant would silently go. */
function faithful(_: string, item: unknown): unknown {
  if (types.isSet(item)) return [...item];
  const isScalar = ["string", "boolean", "undefined"].includes(typeof item) || item === null || Number.isFinite(item);
  if (isScalar || Array.isArray(item) || isPlain(item)) return item;
  throw new Error("only plain objects, arrays, sets, strings, booleans and finite numbers can be used here");
}

/** Whether all its fields are its own, in whichever realm it was made. */
function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype: object | null = Object.getPrototypeOf(value);
  return prototype === null || (Object.getPrototypeOf(prototype) === null && Object.keys(prototype).length === 0);
}

/** Another thread can write to shared memory while it is being judged, so that is copied first. */
function steady(bytes: Uint8Array): Uint8Array {
  const enough = bytes.length > MOST_BYTES ? bytes.subarray(0, MOST_BYTES) : bytes;
  return types.isSharedArrayBuffer(enough.buffer) ? new Uint8Array(enough) : enough;
}

function decode<Result>(operation: string, text: string): Result {
  const answer = JSON.parse(text) as { result?: unknown; error?: Exception };
  if (answer.error) throw exception(answer.error);
  TIMES[operation]?.forEach((path) => revive(answer.result, path));
  return (answer.result ?? undefined) as Result;
}

/** Turns the text at the end of a path of keys into a `Date`, in every item of any list on the way. */
function revive(value: unknown, path: string[]): unknown {
  const [key, ...rest] = path;
  if (Array.isArray(value)) return value.map((item) => revive(item, path));
  if (key === undefined) return new Date(value as string);
  const fields = value as Record<string, unknown>;
  if (key in fields) fields[key] = revive(fields[key], rest);
  return fields;
}

/** The class and `code` that Node's own functions would use. */
function exception({ kind, message, argument, errno, path }: Exception): Error {
  const codes = {
    wrong_type: "ERR_INVALID_ARG_TYPE",
    wrong_value: "ERR_INVALID_ARG_VALUE",
    passphrase: "ERR_CLAWMARK_PASSPHRASE",
    file: errno,
    unexpected: "ERR_CLAWMARK_UNEXPECTED",
  };
  const error = kind === "wrong_type" || kind === "wrong_value" ? new TypeError(message) : new Error(message);
  return Object.assign(error, { code: codes[kind] }, argument && { argument }, path && { path });
}
