export { describeStore } from "./conformance/describe-store.ts";
