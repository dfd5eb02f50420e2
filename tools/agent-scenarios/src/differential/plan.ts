import { createHash } from "node:crypto";

/** The name of the call that passes a turn to the second agent. */
export const HANDOFF = "transfer_to_specialist";

/** Returns `pick(...options)`, which makes the same choices for the same seed. */
export function picker(seed) {
  let draws = 0;
  return (...options) =>
    options[createHash("sha256").update(`${seed}/${draws++}`).digest().readUInt32BE() % options.length];
}

/**
 * A chat and the agent that holds it, as plain JSON. Each turn lists the replies of the model "front", each a list of
 * calls. A turn with `specialist` replies hands off to the model of that name after them.
 */
export function generatePlan(seed) {
  const pick = picker(seed);
  const handoff = pick(undefined, undefined, "plain", "without-tools");
  const repeatsWords = pick(false, true);
  let calls = 0;
  const several = (counts, make) => Array.from({ length: pick(...counts) }, (_, index) => make(index));
  const call = () => ({ name: pick("pay", "pay", "wire", "decline", "look_up", "snapshot"), ref: `R${++calls}` });
  const replies = () => several([0, 1, 1, 2, 3], () => several([1, 1, 2, 3], call));
  return {
    seed,
    api: pick("chat", "responses"),
    stream: pick(false, true),
    /** Where the provider's numbering of call ids starts again. */
    ids: pick("never", "never", "each-turn", "each-reply"),
    /** What the host sends of earlier turns: everything, only the words, or only the last three of those. */
    history: pick("all", "all", "words", "window"),
    structured: pick(false, false, true),
    handoff,
    turns: several([1, 2, 3, 4], (index) => ({
      say: repeatsWords ? "Yes." : `Request ${index}.`,
      front: replies(),
      specialist: handoff && pick(undefined, replies()),
      answer: repeatsWords ? "Done. Shall I go on?" : `Answer ${index}.`,
      /** The provider answers the turn's first request with an error that its client retries. */
      overloaded: pick(false, false, false, true),
    })),
  };
}

/** The model of one turn, for `startProvider`. Asked a question again, it words its calls anew, as a real one may. */
export function planModel(plan, turnIndex) {
  const turn = plan.turns[turnIndex];
  const timesAsked = new Map();
  const handoff = turn.specialist ? [[{ name: HANDOFF }]] : [];
  const front = [...turn.front, ...handoff];
  let overloaded = turn.overloaded;

  return ({ model, results }) => {
    if (overloaded) {
      overloaded = false;
      return { status: 503 };
    }
    const isFront = model === "front";
    const before = isFront ? 0 : front.flat().length;
    const made = results.length + (plan.handoff === "without-tools" ? before : 0);
    const replies = isFront ? front : [...front, ...turn.specialist];
    const reply = replies.find((_, index) => replies.slice(0, index).flat().length === made);
    if (!reply) return { text: plan.structured ? JSON.stringify({ answer: turn.answer }) : turn.answer };

    const wording = (timesAsked.get(made) ?? 0) + 1;
    timesAsked.set(made, wording);
    const prefix = { never: `${turnIndex}_${made}_`, "each-turn": `${made}_`, "each-reply": "" }[plan.ids];
    return {
      calls: reply.map(({ name, ref }, index) => ({
        id: `call_${prefix}${index}`,
        name,
        args: ref ? { ref, amount: "9007199254740993", note: `wording ${wording}` } : {},
      })),
    };
  };
}
