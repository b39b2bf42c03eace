// The way to the addon: arguments go as their kind and bytes, and the answer comes as JSON.

import { fileURLToPath } from "node:url";
import { types } from "node:util";

import { TIME_KEYS } from "./generated/time-keys.js";
import { type Argument, native } from "./native.js";

/** No reader takes more than 256 MiB, so one byte more gets the same verdict as any amount. */
const MOST_BYTES = (256 << 20) + 1;

const SECRET_NAMES = new Set(["pem", "passphrase", "signingKey", "memoryKey", "memoryPassphrase"]);
/** What these hold has a publisher's own keys, which may be spelt like a time's. */
const VERBATIM_KEYS = new Set(["compatibility", "entrypoints"]);
const HAS_A_TIME = new RegExp([...TIME_KEYS].join("|"));

/** The unencrypted PEM of each `PrivateKey`, where no inspection or serialisation finds it. */
export const secrets = new WeakMap<object, Uint8Array>();

interface Failure {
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
  return decode(native.call(operation, encodeAll(subject, options)));
}

export async function callAsync<Result>(operation: string, subject: object, options: object = {}): Promise<Result> {
  return decode(await native.callAsync(operation, encodeAll(subject, options)));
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
  if (typeof value === "string") return [name, "text", utf8(value, SECRET_NAMES.has(name))];
  if (Array.isArray(value)) return [name, "json", Buffer.from(JSON.stringify(value))];
  if (types.isUint8Array(value)) return [name, "bytes", steady(value)];
  if (types.isAnyArrayBuffer(value)) return [name, "bytes", steady(new Uint8Array(value))];
  if (value instanceof URL) return [name, "path", Buffer.from(fileURLToPath(value))];
  const pem = secrets.get(value as object);
  return pem ? [name, "key", pem] : [name, "json", Buffer.from(JSON.stringify(value, faithful))];
}

function utf8(text: string, isSecret: boolean): Uint8Array {
  // Half a surrogate pair stays invalid, so that it gets the verdict that such a file would.
  if (!text.isWellFormed()) return Buffer.concat([Buffer.from(text), Uint8Array.of(0xed)]);
  // Small Buffers share their memory with the rest of the process.
  return isSecret ? new TextEncoder().encode(text) : Buffer.from(text);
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

function decode<Result>(text: string): Result {
  const answer = JSON.parse(text) as { result?: unknown; failure?: Failure };
  if (answer.failure) throw exception(answer.failure);
  // Most answers have no time in them.
  if (HAS_A_TIME.test(text)) reviveTimes(answer.result);
  return (answer.result ?? undefined) as Result;
}

function reviveTimes(parent: unknown): void {
  if (typeof parent !== "object" || parent === null) return;
  for (const [key, value] of Object.entries(parent)) {
    if (TIME_KEYS.has(key)) Object.assign(parent, { [key]: new Date(value as string) });
    else if (!VERBATIM_KEYS.has(key)) reviveTimes(value);
  }
}

/** The class and `code` that Node's own functions would use. */
function exception({ kind, message, argument, errno, path }: Failure): Error {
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
