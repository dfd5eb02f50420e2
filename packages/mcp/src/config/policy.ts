import { type PolicyEvaluationPort, type PolicyRequest, type PolicyVerdict, policy } from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import { keyPartOf } from "../wire/exact-json.ts";
import { fieldsOf } from "../wire/message.ts";
import type { McpBudget, McpConfig } from "./config.ts";
import { opaOf, toolConfigOf } from "./settings.ts";

export function hasOwnPolicy({ opa, reads, writes, tools = {} }: McpConfig): boolean {
  return Boolean(opa ?? reads ?? writes) || Object.values(tools).some((tool) => tool.policy ?? tool.budgets);
}

export function policyOf(config: McpConfig): PolicyEvaluationPort {
  return opaOf(config) ?? policy("mcp.config", "1.0.0", (request) => verdictOf(config, request));
}

function verdictOf(config: McpConfig, { tool, effect, args }: PolicyRequest): PolicyVerdict {
  const { policy: own, approvers, editable, budgets = [], overBudget } = toolConfigOf(config, tool);
  const decision = own ?? (isWrite(effect) ? config.writes : config.reads) ?? "allow";
  if (decision === "deny") return { decision, reason: "The configuration does not allow this tool." };
  const charges = budgets.map((budget) => chargeOf(budget, args));
  const reason = charges.find((charge) => typeof charge === "string");
  if (reason) return { decision: "deny", reason };
  return {
    decision,
    ...(approvers && { approvers }),
    ...(editable && { editable }),
    ...(budgets.length > 0 && { budgets: charges.filter((charge) => typeof charge !== "string") }),
    ...(overBudget && { overBudget }),
  };
}

/** What a call takes from a budget, or why that cannot be told. */
function chargeOf({ name, amount: amountIn, per, limit, windowMs }: McpBudget, args: unknown) {
  const needs = (argument: string, what: string) =>
    `The argument ${JSON.stringify(argument)} must be ${what}, as the budget ${JSON.stringify(name)} counts by it.`;
  const amount = amountIn === undefined ? 1 : fieldsOf(args)[amountIn];
  if (typeof amount !== "number" || !Number.isSafeInteger(amount) || amount < 0) {
    return needs(String(amountIn), "a whole number from 0 up");
  }
  if (per === undefined) return { name, amount, limit, windowMs };
  const part = keyPartOf(args, per);
  if (part === undefined) return needs(per, "a number, or text that is not empty");
  return { name: `${name}/${part}`, amount, limit, windowMs };
}
