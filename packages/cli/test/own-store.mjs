// A user's own store, as `--store` takes it. OWN_STORE names its file, and the other variables make it misbehave.
import { sqliteStore } from "@onceward/store-sqlite";

const { OWN_STORE, DIE_AT_APPEND, DIE_AT_PRUNE, GARBLE } = process.env;

export default async function open() {
  const { journal, gate, close } = sqliteStore({ path: OWN_STORE });
  const die = () => process.kill(process.pid, "SIGKILL");
  let appends = 0;
  return {
    gate,
    close,
    journal: {
      read: journal.read,
      list: journal.list,
      prune: (...args) => (DIE_AT_PRUNE ? die() : journal.prune(...args)),
      append(stream, position, record, isOpen) {
        if (++appends === Number(DIE_AT_APPEND)) die();
        return journal.append(stream, position, GARBLE ? record.replace(GARBLE, "?") : record, isOpen);
      },
    },
  };
}
