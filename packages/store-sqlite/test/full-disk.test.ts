import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { startChild } from "./child.ts";
import { scratchPath } from "./scratch.ts";

/** Gives a command a file system of 1 MiB at the folder, in a mount namespace that ends with it. */
const onSmallDisk = (folder: string) => [
  ...["unshare", "--map-root-user", "--mount"],
  ...["sh", "-c", 'mount -t tmpfs -o size=1m tmpfs "$0" && exec "$@"', folder],
];

const [unshare, ...unshareArgs] = onSmallDisk(dirname(scratchPath()));
const canMount = spawnSync(unshare, [...unshareArgs, "true"]).status === 0;

async function fill(path: string, launcher: string[]) {
  const { reports, ended } = startChild("fill-disk", [path], launcher);
  expect(await ended).toBe(0);
  const [outcome] = reports;
  expect(outcome.acknowledged).toBeGreaterThan(0);
  expect(outcome.intact).toBe(outcome.acknowledged);
  expect(outcome.findings).toContainEqual(expect.objectContaining({ check: "integrity", status: "ok" }));
  return outcome;
}

test("a full disk is named, loses nothing, and takes appends again once there is room", async ({ skip }) => {
  skip(!canMount, "needs Linux with user namespaces");
  const path = scratchPath();
  const { refusal, opening, findings, afterwards } = await fill(path, onSmallDisk(dirname(path)));
  expect(refusal).toEqual({ code: "store-full", message: expect.stringContaining(`${path} has no room`) });
  expect(opening.code).toBe("store-full");
  expect(findings).toContainEqual(expect.objectContaining({ check: "space", status: "error" }));
  expect(findings).toContainEqual(expect.objectContaining({ check: "durability", status: "warning" }));
  expect(afterwards).toBe("appended");
});

test("a full disk starts no tool, and the result of one that was running is kept until there is room", async ({
  skip,
}) => {
  skip(!canMount, "needs Linux with user namespaces");
  const path = scratchPath();
  const { reports, ended } = startChild(
    "refund-on-full-disk",
    [path, scratchPath("ledger")],
    onSmallDisk(dirname(path)),
  );
  expect(await ended).toBe(0);
  expect(reports[0]).toMatchObject({
    during: { status: "unrecorded", result: "refunded during" },
    refused: { code: "store-full" },
    whileFull: { paid: ["before", "during"], statuses: ["succeeded", "running"] },
    retried: { status: "succeeded", replayed: false },
    statuses: ["succeeded", "succeeded"],
  });
});

test("a limit on file size fails the append and loses nothing", async () => {
  const { refusal } = await fill(scratchPath(), ["sh", "-c", 'ulimit -f 2048 && exec "$@"', "sh"]);
  expect(refusal).toEqual({ code: "store-unavailable", message: expect.stringContaining("quota") });
});
