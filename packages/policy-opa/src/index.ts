export { opaPolicy } from "./opa-policy.ts";
export type { OpaPolicyOptions } from "./options.ts";
