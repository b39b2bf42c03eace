import { call, callAsync, secrets } from "./bridge.js";
import type { KeyList, Policy } from "./generated/types.js";
import type { Document, Keys, Path, PolicyLike } from "./inputs.js";

export interface PassphraseOptions {
  /** The passphrase of an encrypted key. */
  passphrase?: string | undefined;
}

export interface KeyOptions {
  /** The key, as `ed25519:<hex>`. */
  publicKey: string;
  /** A note beside it in the list. */
  comment?: string | undefined;
}

interface KeyPair {
  pem: string;
  publicKey: string;
}

/** An Ed25519 private key. It signs bundles, pins and receipts, and never bytes that someone else chose. */
export class PrivateKey {
  /** The half that others trust, as `ed25519:<hex>`. */
  readonly publicKey: string;

  private constructor(pair: KeyPair | undefined) {
    if (!pair?.pem) throw new TypeError("Use PrivateKey.generate() or PrivateKey.fromPem().");
    this.publicKey = pair.publicKey;
    // Not a Buffer, which would share its memory with others.
    secrets.set(this, new TextEncoder().encode(pair.pem));
  }

  /** A new key, from the system's random source. */
  static generate(): PrivateKey {
    return new PrivateKey(call("generate_key", {}));
  }

  /** Reads a PKCS#8 PEM: its bytes, its text, or a `file:` URL. */
  static fromPem(pem: Document, options?: PassphraseOptions): PrivateKey {
    return new PrivateKey(call("read_private_key", { pem }, options));
  }

  /** As {@link PrivateKey.fromPem}, leaving the event loop free: a passphrase is slow on purpose. */
  static async fromPemAsync(pem: Document, options?: PassphraseOptions): Promise<PrivateKey> {
    return new PrivateKey(await callAsync("read_private_key", { pem }, options));
  }

  /** The key as a PKCS#8 PEM, encrypted if there is a passphrase. */
  toPem(options?: PassphraseOptions): string {
    return call("write_private_key", { key: this }, options);
  }

  /** As {@link PrivateKey.toPem}, leaving the event loop free. */
  toPemAsync(options?: PassphraseOptions): Promise<string> {
    return callAsync("write_private_key", { key: this }, options);
  }

  /** Writes a new file that only its owner may read. It never replaces one. */
  save(path: Path, options?: PassphraseOptions): void {
    call("save_private_key", { key: this, path }, options);
  }

  /** As {@link PrivateKey.save}, leaving the event loop free. */
  saveAsync(path: Path, options?: PassphraseOptions): Promise<void> {
    return callAsync("save_private_key", { key: this, path }, options);
  }
}

/** The key in a `PUBLIC KEY` PEM, as `ed25519:<hex>`. */
export function readPublicKey(pem: Document): string {
  return call("read_public_key", { pem });
}

/** A key as a `PUBLIC KEY` PEM. */
export function writePublicKey(publicKey: string): string {
  return call("write_public_key", { publicKey });
}

/** Reads a list of trusted and revoked keys. */
export function readKeyList(keys: Keys): KeyList {
  return call("read_key_list", { keys });
}

/** The list with one more key. An unsound or revoked one is refused. */
export function trustKey(keys: Keys, options: KeyOptions): KeyList {
  return call("trust_key", { keys }, options);
}

/** The list with a key marked as revoked, whether or not it was listed. */
export function revokeKey(keys: Keys, options: KeyOptions): KeyList {
  return call("revoke_key", { keys }, options);
}

/** The list without any line for a key. */
export function removeKey(keys: Keys, options: Pick<KeyOptions, "publicKey">): KeyList {
  return call("remove_key", { keys }, options);
}

/** A policy with its defaults. The lists of runtimes have none: absent means any. */
export type FilledPolicy = Policy & Required<Omit<Policy, "allowedImages" | "allowedInterpreters">>;

/** A policy or a `node_config.json`, with its defaults filled in. With no argument, the default policy. */
export function readPolicy(policy?: PolicyLike): FilledPolicy {
  return call("read_policy", { policy });
}
