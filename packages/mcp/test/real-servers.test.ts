import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { CreateMessageRequestSchema, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createRuntime, inspect, openTrajectory } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { describe, expect, it } from "vitest";
import { all, host, outcomeOf, pathOf, proxied, scratchFolder, textOf } from "./scene.ts";

const official = (name) => pathOf(`../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);

/**
 * Plays a script to a server, with and without the proxy, and requires the same of both. Returns what was seen.
 * `open` starts one more copy from the same configuration, as a host does for each window.
 */
async function compare(serverIn, script, optionsIn = (_folder, _window) => ({})) {
  const [plain, guarded] = await Promise.all(
    [false, true].map(async (isGuarded) => {
      const folder = scratchFolder();
      const server = serverIn(folder);
      const args = isGuarded ? proxied(folder, server, { name: "real" }) : server;
      let windows = 0;
      const open = () => host(args, optionsIn(folder, ++windows));
      const seen = JSON.parse(JSON.stringify(await script(await open(), folder, open)).replaceAll(folder, "FOLDER"));
      return { folder, seen };
    }),
  );
  expect(guarded.seen).toEqual(plain.seen);
  const store = sqliteStore({ path: join(guarded.folder, "store.db") });
  const { receipts } = await inspect(openTrajectory(createRuntime({ store }), "calls-000001", { tenant: "mcp:real" }));
  await store.close();
  return { seen: guarded.seen, recorded: receipts.map(({ tool, effect }) => `${tool} ${effect}`) };
}

function answeringClient(beforeAnswer = async () => {}) {
  const client = new Client({ name: "host", version: "1.0.0" }, { capabilities: { sampling: {}, elicitation: {} } });
  const sample = { model: "mock", role: "assistant", content: { type: "text", text: "a sampled line" } } as const;
  client.setRequestHandler(CreateMessageRequestSchema, () => beforeAnswer().then(() => sample));
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "decline" }));
  return { client };
}

it("leaves server-filesystem as it is, with its repeats, errors and a large file", async () => {
  const { seen, recorded } = await compare(
    (folder) => [official("filesystem"), folder],
    async ({ client, call }, folder) => {
      const path = join(folder, "notes é.txt");
      const large = { path: join(folder, "large.txt"), content: "é".repeat(2_200_000) };
      const edit = { path, edits: [{ oldText: "a", newText: "aa" }] };
      return {
        tools: await client.listTools(),
        written: await call("write_file", { path, content: "a" }),
        edits: [await call("edit_file", edit), await call("edit_file", edit)],
        read: await call("read_text_file", { path }),
        missing: await call("move_file", { source: join(folder, "none"), destination: join(folder, "other") }),
        invalid: await call("write_file", { path: 7 }),
        unknown: await call("no_such_tool", {}),
        large: [await call("write_file", large), readFileSync(large.path, "utf8") === large.content],
      };
    },
  );
  expect(textOf(seen.read)).toBe("aaa");
  expect([seen.missing.isError, seen.large[1]]).toEqual([true, true]);
  expect(recorded).toHaveLength(8);
  expect(recorded.slice(2, 4)).toEqual(["edit_file NON_IDEMPOTENT_WRITE", "read_text_file READ_ONLY"]);
});

it("leaves server-memory as it is, for a host that never lists the tools", async () => {
  const entities = [{ name: "invoice", entityType: "document", observations: ["paid"] }];
  const { seen, recorded } = await compare(
    () => [official("memory")],
    async ({ call }) => [
      await call("create_entities", { entities }),
      await call("delete_entities", { entityNames: ["invoice"] }),
      await call("create_entities", { entities }),
      await call("read_graph"),
    ],
    (folder) => ({ env: { MEMORY_FILE_PATH: join(folder, "memory.jsonl") } }),
  );
  expect(seen[3].structuredContent.entities).toEqual(entities);
  expect(recorded[3]).toBe("read_graph READ_ONLY");
});

it("leaves server-everything as it is, with its progress, sampling, elicitation, prompts and resources", async () => {
  const { seen } = await compare(
    () => [official("everything"), "stdio"],
    async ({ client, call }) => {
      const progress: number[] = [];
      const onprogress = (step) => progress.push(step.progress);
      return {
        server: [client.getServerVersion(), client.getServerCapabilities(), client.getInstructions()],
        slow: await call("trigger-long-running-operation", { duration: 1, steps: 4 }, { onprogress }),
        // The client itself drops progress that it reads together with the reply.
        progressed: progress[0],
        sampled: await call("trigger-sampling-request", { prompt: "hello" }),
        elicited: await call("trigger-elicitation-request", {}),
        image: await call("get-tiny-image", {}),
        sum: await call("get-sum", { a: 2 ** 60, b: 0.1 + 0.2 }),
        toggles: [(await call("toggle-subscriber-updates", {})).isError, await call("toggle-subscriber-updates", {})],
        prompts: await client.listPrompts(),
        resources: await client.listResources(),
        unknown: await client.getPrompt({ name: "none" }).catch((error) => error.code),
      };
    },
    () => answeringClient(),
  );
  expect(seen.progressed).toBe(1);
  expect(textOf(seen.sampled)).toContain("a sampled line");
  expect(textOf(seen.toggles[1])).toContain("Stopped");
});

describe("two hosts at once get the same answers with and without the proxy", () => {
  it("from server-filesystem", async () => {
    const { seen, recorded } = await compare(
      (folder) => [official("filesystem"), folder],
      async (left, folder, open) => {
        const hosts = [left, await open()];
        const work = async ({ call }, index) => {
          const path = join(folder, `${index}.txt`);
          const edit = { path, edits: [{ oldText: "a", newText: "aa" }] };
          const seen = [await call("write_file", { path, content: "a" })];
          for (let times = 0; times < 5; times++) {
            seen.push(await call("create_directory", { path: join(folder, "shared") }), await call("edit_file", edit));
          }
          return [...seen, await call("write_file", { path: 7 }), await call("read_text_file", { path })];
        };
        return Promise.all(hosts.map(work));
      },
    );
    expect(seen.map((replies) => textOf(replies.at(-1)))).toEqual(["aaaaaa", "aaaaaa"]);
    expect(recorded).toHaveLength(26);
  });

  it("from server-memory, where each has a graph of its own", async () => {
    const entities = [{ name: "invoice", entityType: "document", observations: [] }];
    const observations = [{ entityName: "invoice", contents: ["paid"] }];
    const work = async ({ call }) => {
      const seen = [];
      for (let times = 0; times < 4; times++) {
        seen.push(await call("delete_entities", { entityNames: ["invoice"] }));
        seen.push(await call("create_entities", { entities }), await call("add_observations", { observations }));
      }
      return [...seen, await call("read_graph")];
    };
    const { seen } = await compare(
      () => [official("memory")],
      async (left, _folder, open) => Promise.all([left, await open()].map(work)),
      (folder, window) => ({ env: { MEMORY_FILE_PATH: join(folder, `memory-${window}.jsonl`) } }),
    );
    for (const replies of seen) expect(replies.at(-1).structuredContent.entities[0].observations).toEqual(["paid"]);
  });

  it("from server-everything, where one opens during the other's write and makes the same call, and both run a task", async () => {
    const meanwhile = new Map();
    const research = async ({ client }) => {
      await client.listTools();
      const call = { name: "simulate-research-query", arguments: { topic: "locks" } };
      const steps = await all(client.experimental.tasks.callToolStream(call, undefined, { task: {} }));
      return [steps[0].type, steps.at(-1).result.content];
    };
    const { seen, recorded } = await compare(
      () => [official("everything"), "stdio"],
      async (left, folder, open) => {
        const sample = ({ call }) => call("trigger-sampling-request", { prompt: "hello" }, { timeout: 110_000 });
        const toggle = async ({ call }) => textOf(await call("toggle-subscriber-updates", {})).split(" ")[0];
        const seen = {};
        let right: unknown;
        // The left host's write cannot end until all this has.
        meanwhile.set(folder, async () => {
          right = await open();
          seen.right = [await sample(right), await toggle(right)];
        });
        seen.left = [await sample(left), await toggle(left), await toggle(left), await toggle(right)];
        return { ...seen, tasks: await Promise.all([left, right].map(research)) };
      },
      (folder, window) => answeringClient(async () => window === 1 && meanwhile.get(folder)()),
    );
    expect([seen.right[1], ...seen.left.slice(1)]).toEqual(["Started", "Started", "Stopped", "Stopped"]);
    expect(seen.tasks.map(([first]) => first)).toEqual(["taskCreated", "taskCreated"]);
    expect(recorded.filter((call) => /^(trigger-sampling|simulate).* NON_IDEMPOTENT_WRITE/.test(call))).toHaveLength(4);
  });
});

it("holds server-filesystem to once, across a restart, and to a denial", async () => {
  const folder = scratchFolder();
  const path = join(folder, "count.txt");
  const tools = { edit_file: { once: true }, move_file: { policy: "deny" } };
  const start = () => host(proxied(folder, [official("filesystem"), folder], { tools }));
  const edit = { path, edits: [{ oldText: "a", newText: "aa" }] };

  const first = await start();
  await first.call("write_file", { path, content: "a" });
  const edited = await first.call("edit_file", edit);
  await first.client.close();

  const { client, call } = await start();
  // From here on the client checks each result against the tool's output schema.
  await client.listTools();
  expect((await call("edit_file", edit)).structuredContent).toEqual(edited.structuredContent);
  expect(outcomeOf(await call("move_file", { source: path, destination: `${path}.old` })).status).toBe("denied");
  expect(readFileSync(path, "utf8")).toBe("aa");
});
