import { fullPage, type Inbox, type InboxItem, type OperatorContext, readInbox } from "@onceward-dev/operator";
import type { InboxSection, InboxView } from "./views.ts";

const ITEMS_IN_A_SECTION = 50;

const SECTIONS: Partial<Record<InboxItem["kind"], InboxSection>> = {
  unknown: "unknown",
  "clock-ahead": "unknown",
  approval: "approval",
  unstarted: "unstarted",
};

/** Reading the inbox reads every open run, so those who ask at the same time share one reading. */
export class InboxReader {
  readonly #underWay = new Map<string | undefined, Promise<Inbox>>();

  /** `offset` skips that many of each section. */
  async view(contexts: OperatorContext[], offset = 0): Promise<InboxView> {
    const inboxes: Inbox[] = [];
    for (const context of contexts) inboxes.push(await this.#read(context));
    const all = inboxes.flatMap(({ items }) => items).sort((first, second) => first.since - second.since);
    const unreadable = inboxes.flatMap((inbox) => inbox.unreadable);

    const totals = { unknown: 0, approval: 0, stalled: 0, unstarted: 0, unreadable: unreadable.length };
    const items = all.flatMap((item) => {
      const section = SECTIONS[item.kind] ?? "stalled";
      const place = totals[section]++ - offset;
      return place >= 0 && place < ITEMS_IN_A_SECTION ? { ...item, section } : [];
    });
    const doubt = all.length === 0 ? await doubtAbout(contexts) : undefined;
    return { items, unreadable: unreadable.slice(offset, offset + ITEMS_IN_A_SECTION), totals, doubt };
  }

  /** After an answer, a reading that began before it would still show the call. */
  forget(): void {
    this.#underWay.clear();
  }

  #read(context: OperatorContext): Promise<Inbox> {
    const { tenant } = context;
    const reading: Promise<Inbox> =
      this.#underWay.get(tenant) ??
      readInbox(context).finally(() => this.#underWay.get(tenant) === reading && this.#underWay.delete(tenant));
    this.#underWay.set(tenant, reading);
    return reading;
  }
}

/** A wrong tenant or store looks like a quiet night. It says nothing of other tenants, which are not this person's. */
async function doubtAbout(contexts: OperatorContext[]): Promise<string | undefined> {
  for (const context of contexts) if ((await fullPage(context, { limit: 1 })).runs.length > 0) return undefined;
  return "There are no runs here at all. If there should be, check the tenant and the store.";
}
