import { writeFile } from "node:fs/promises";
import { Session } from "node:inspector/promises";
import { SUBJECTS } from "../subjects/index.ts";
import type { Subject, SubjectSpec } from "./subject.ts";

const [json = "", profilePath] = process.argv.slice(2);
const { name, settings }: SubjectSpec = JSON.parse(json);
const { prepare } = await SUBJECTS[name]();
const subject: Subject = await prepare(settings as never);
const saveProfile = profilePath ? await startProfile(profilePath) : undefined;

process.on("message", async () => process.send?.(await subject.round()));
process.on("disconnect", async () => {
  await saveProfile?.();
  await subject.close();
  process.exit();
});
process.send?.("ready");

async function startProfile(path: string) {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  return async () => writeFile(path, JSON.stringify((await session.post("Profiler.stop")).profile));
}
