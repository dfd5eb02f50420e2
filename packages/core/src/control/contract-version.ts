import { messageOf } from "../errors/message-of.ts";
import { OncewardError } from "../errors/onceward-error.ts";

/** A semantic version that {@link contractVersion} has checked. */
export type ContractVersion = string & { readonly __brand: "ContractVersion" };

const SEMANTIC_VERSION = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[\dA-Za-z.-]+)?(\+[\dA-Za-z.-]+)?$/;

export function isContractVersion(value: unknown): value is ContractVersion {
  return typeof value === "string" && value.length <= 256 && SEMANTIC_VERSION.test(value);
}

/** Checks that a policy's version is a semantic version such as "1.0.0". Throws `invalid-config` otherwise. */
export function contractVersion(version: string): ContractVersion {
  if (isContractVersion(version)) return version;
  throw new OncewardError(
    "invalid-config",
    `${JSON.stringify(messageOf(version))} is not a version. Write one like "1.0.0".`,
  );
}
