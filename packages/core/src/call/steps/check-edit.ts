import { messageOf } from "../../errors/message-of.ts";
import { argsOf, canonicalJson, parseInput } from "../../format/digest.ts";
import { isWrite } from "../../format/effect-class.ts";
import { failureOf } from "../../format/payload.ts";
import type { Json } from "../../format/strict-json.ts";
import type { CallRequest } from "../../rules/call-request.ts";
import { type EditCheck, rivalsOfEdit } from "../../rules/edit.ts";
import { keyHashOf, resourceOf } from "../../rules/key.ts";
import type { Run } from "../../runtime/run.ts";
import type { Call } from "../../state/call.ts";
import { applySchema, sealArguments } from "../proposal.ts";

/** Puts edited arguments through what the model's went through: the schema, the key and the search for a twin. */
export async function checkEdit(run: Run, { tool }: CallRequest, call: Call, line: string): Promise<EditCheck> {
  const refusal = (outcome: "failed" | "conflict", why: string): EditCheck => {
    const message = `The approver's edit was not used: ${why}`;
    const payload =
      outcome === "conflict"
        ? run.note(message)
        : run.payload({ error: JSON.stringify(failureOf("invalid-arguments", message)) });
    return { digest: call.digest, refusal: { kind: "EDIT_REFUSED", call: call.id, outcome, payload } };
  };

  const edited = sealArguments(run, tool.name, argsOf(parseInput(line)));
  try {
    const { canonical } = tool.input ? await applySchema(run, tool.input, edited) : edited;
    if (canonical !== edited.canonical)
      return refusal("failed", "the tool's schema would change it. Ask again under a new call id.");
    resourceOf(tool, run.tenant, line);
    if (tool.key && keyHashOf(tool, run.tenant, line) !== call.key) {
      return refusal("conflict", "it changes the call's business key. Ask for that action as a new call.");
    }
  } catch (error) {
    return refusal("failed", messageOf(error));
  }

  // Seals are of arguments as received, so only the stored ones show whether a schema made them the same.
  for (const other of isWrite(call.effect) ? rivalsOfEdit(run.lastKnown, call, tool, run.now()) : []) {
    if (canonicalJson((await run.load(other.input)).args as Json) !== edited.canonical) continue;
    return refusal("conflict", `it repeats the call ${JSON.stringify(other.id)}. Check that one.`);
  }
  return { digest: call.digest, refusal: undefined };
}
