import { call, callAsync } from "./bridge.js";
import type { AvatarReport, PackageFile, PackageReport } from "./generated/types.js";
import type { Binary, Document, Path } from "./inputs.js";

export interface NewPackageOptions {
  /** The same for every version. */
  id: string;
  /** Any change needs a new one. */
  version: string;
  /** A new folder to write the package to. */
  out?: Path | undefined;
  /** The renderer's own manifest. The default gives only units and axes. */
  runtimeManifest?: Document | undefined;
  /** The name or address of the licence. The default is what the model's file states. */
  license?: string | undefined;
  /** Whether it may be used for profit. The default is likewise. */
  commercialUse?: boolean | undefined;
  /** Whether it may be passed on. The default is likewise. */
  redistribution?: boolean | undefined;
}

export interface AvatarFiles {
  /** The model. */
  artifact: Binary;
  /** Its runtime manifest. */
  runtimeManifest: Document;
}

/** Judges a GLB or VRM, and reads its hash, counts and rights. */
export function inspectAvatar(artifact: Binary): AvatarReport {
  return call("inspect_avatar", { artifact });
}

/** As {@link inspectAvatar}, leaving the event loop free. */
export function inspectAvatarAsync(artifact: Binary): Promise<AvatarReport> {
  return callAsync("inspect_avatar", { artifact });
}

/** A small GLB to try things with. The seed picks its colour. */
export function generateAvatar(seed: string): Uint8Array {
  return Buffer.from(call<string>("generate_avatar", { seed }), "base64");
}

/** Makes a package from a model. */
export function newPackage(artifact: Binary, options: NewPackageOptions): PackageReport {
  return call("new_package", { artifact }, options);
}

/** As {@link newPackage}, leaving the event loop free. */
export function newPackageAsync(artifact: Binary, options: NewPackageOptions): Promise<PackageReport> {
  return callAsync("new_package", { artifact }, options);
}

/** Judges a package's folder. */
export function verifyPackage(folder: Path): PackageReport {
  return call("verify_package", { folder });
}

/** As {@link verifyPackage}, leaving the event loop free. */
export function verifyPackageAsync(folder: Path): Promise<PackageReport> {
  return callAsync("verify_package", { folder });
}

/** Judges a package from its three parts. */
export function verifyPackageFiles(pkg: PackageFile | Document, options: AvatarFiles): PackageReport {
  return call("verify_package_files", { package: pkg }, options);
}

/** As {@link verifyPackageFiles}, leaving the event loop free. */
export function verifyPackageFilesAsync(pkg: PackageFile | Document, options: AvatarFiles): Promise<PackageReport> {
  return callAsync("verify_package_files", { package: pkg }, options);
}
