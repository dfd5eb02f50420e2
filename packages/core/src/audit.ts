export type { ApprovalAuthenticationPort } from "./control/approval.ts";
