import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, relative } from "node:path";
import { expect, test } from "vitest";
import { sqliteStore } from "../src/index.ts";
import { startChild } from "./child.ts";
import { openStore, recordsOf, scratchPath, withSql } from "./scratch.ts";

const coded = (code: string, words: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(words) });
const modeOf = (path: string) => statSync(path).mode & 0o777;

async function closedStore() {
  const path = scratchPath();
  const store = openStore(path);
  await store.journal.append("s", 0, "first", true);
  await store.close();
  return path;
}

function expectRefusedUntouched(path: string, code: string, words: string) {
  const before = readFileSync(path);
  expect(() => sqliteStore({ path })).toThrow(coded(code, words));
  expect(() => sqliteStore({ path, create: false })).toThrow(coded(code, path));
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(["agent.db"]);
}

test("creates its folders and files, private to their owner", async () => {
  const path = scratchPath("new folder/données?mode=ro#1/agent.db");
  await openStore(path).journal.append("s", 0, "first", false);
  expect([path, `${path}-wal`, `${path}-shm`, dirname(path)].map(modeOf)).toEqual([0o600, 0o600, 0o600, 0o700]);
});

test("finds its records again, by a relative path or a link too", async () => {
  const [path, link] = [await closedStore(), scratchPath()];
  symlinkSync(path, link);
  for (const name of [path, relative(".", path), link]) {
    expect(await recordsOf(openStore(name, { create: false }), "s")).toEqual(["first"]);
  }
});

test("takes an empty file for a new store", async () => {
  const path = scratchPath();
  writeFileSync(path, "");
  expect(await openStore(path).journal.append("s", 0, "first", false)).toBe("appended");
});

test("with create: false, refuses a missing or empty file and makes nothing", () => {
  const [missing, empty] = [scratchPath("folder/agent.db"), scratchPath()];
  writeFileSync(empty, "");
  for (const path of [missing, empty]) {
    expect(() => sqliteStore({ path, create: false })).toThrow(
      coded("store-misconfigured", `no Onceward store at ${path}`),
    );
  }
  expect(existsSync(dirname(missing))).toBe(false);
  expect(statSync(empty).size).toBe(0);
});

test.each([
  [undefined, "name a file"],
  ["agent.db", "name a file"],
  [{ path: "" }, "name a file"],
  [{ path: ":memory:" }, "memoryStore()"],
  [{ path: "agent.db\r" }, "white space"],
  [{ path: "a\0.db" }, "NUL"],
  [{ path: "agent.db", create: "false" }, "true or false"],
  [{ path: "~/agent.db" }, "home folder"],
  [{ path: "file:///data/agent.db" }, "URL scheme"],
  [{ path: "agent.db", readonly: true }, "`readonly` is not an option"],
])("refuses the options %j", (options, words) => {
  expect(() => sqliteStore(options)).toThrow(coded("invalid-config", words));
});

test("refuses a folder, and a path that leads through a file", async () => {
  const path = await closedStore();
  expect(() => sqliteStore({ path: dirname(path) })).toThrow(coded("store-misconfigured", "is not a file"));
  expect(() => sqliteStore({ path: `${path}/a/agent.db` })).toThrow(coded("store-misconfigured", "ENOTDIR"));
});

test.each([
  ["CREATE TABLE customers (name)", '"customers"'],
  ["CREATE TABLE records (name); PRAGMA user_version = 1", '"records"'],
  ["PRAGMA application_id = 7", "application id 7"],
])("refuses the database made by %s, and leaves it as it was", async (sql, words) => {
  const path = scratchPath();
  await withSql(path, (database) => database.exec(sql));
  expectRefusedUntouched(path, "store-misconfigured", words);
});

test("refuses a newer schema, and leaves it as it was", async () => {
  const path = await closedStore();
  await withSql(path, (database) => database.exec("PRAGMA user_version = 2"));
  expectRefusedUntouched(path, "format-too-new", "schema version 2");
});

test("refuses a store that has lost a table", async () => {
  const path = await closedStore();
  await withSql(path, (database) => database.exec("DROP TABLE records"));
  expectRefusedUntouched(path, "store-misconfigured", "no such table: records");
});

test("refuses a file that is no database, and leaves it as it was", () => {
  const path = scratchPath();
  writeFileSync(path, "order,cents\nA1,500\n");
  expectRefusedUntouched(path, "journal-corrupt", "is not a database");
});

test("refuses a file that was cut short", async () => {
  const path = await closedStore();
  truncateSync(path, 6_000);
  expectRefusedUntouched(path, "journal-corrupt", "is damaged");
});

test("refuses a file or folder that this user cannot write", async () => {
  const [file, inFolder, unmade] = [await closedStore(), await closedStore(), scratchPath("locked/agent.db")];
  const control = await closedStore();
  mkdirSync(dirname(unmade), { mode: 0o555 });
  for (const folder of [file, dirname(unmade), control].map(dirname)) chmodSync(folder, 0o777);
  for (const writable of [inFolder, control]) chmodSync(writable, 0o666);
  chmodSync(file, 0o444);
  chmodSync(dirname(inFolder), 0o555);

  const { reports, ended } = startChild("open-unprivileged", [file, inFolder, unmade, control]);
  await ended;
  chmodSync(dirname(inFolder), 0o700);
  const refusals = [file, inFolder, unmade].map((path) =>
    coded("store-misconfigured", `${path} cannot be opened for writing`),
  );
  expect(reports).toEqual([...refusals, "opened"]);
});
