import { vi } from "vitest";
import { defineTool } from "../../src/index.ts";

export const ORDER = { orderId: "A1", cents: 500 };
export const OTHER_ORDER = { orderId: "B2", cents: 700 };

/** A write whose `execute` is a spy. Unless told otherwise, it returns how many times it has run. */
export function writeTool({ execute, ...definition } = {}) {
  const spy = vi.fn(execute ?? (() => ({ refund: spy.mock.calls.length })));
  return defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", ...definition, execute: spy });
}

export const readTool = (definition) => writeTool({ name: "look_up", effect: "READ_ONLY", ...definition });

/** A write that runs until the test calls `end` or `fail`, whatever its signal says. */
export function heldTool(definition) {
  const running = [];
  const tool = writeTool({
    ...definition,
    execute: () => new Promise((resolve, reject) => running.push({ resolve, reject })),
  });
  return {
    tool,
    end: (result) => running.shift().resolve(result),
    fail: (error) => running.shift().reject(error),
    signal: () => tool.execute.mock.lastCall[1].signal,
  };
}

export const timesRun = (tool) => tool.execute.mock.calls.length;

export const throwing = (thrown) => () => {
  throw thrown;
};
