const PAGE_NAMES = 500;

type ReadPage<Item> = (query: { cursor: string | undefined; limit: number }) => Promise<[Item[], cursor?: string]>;

/** Goes round a list a page at a time, so that a sweep costs the same however long the list is. */
export class Listing<Item> {
  /** How often it has reached the end. */
  rounds = 0;
  readonly #readPage: ReadPage<Item>;
  #cursor: string | undefined;

  constructor(readPage: ReadPage<Item>) {
    this.#readPage = readPage;
  }

  /** The next page or, the first time round, all of them. */
  async *next(): AsyncGenerator<Item[]> {
    do {
      const query = { cursor: this.#cursor, limit: PAGE_NAMES };
      // A page that fails may do so because of its cursor.
      this.#cursor = undefined;
      const [items, cursor] = await this.#readPage(query);
      yield items;
      this.#cursor = cursor;
      if (cursor === undefined) this.rounds++;
    } while (this.rounds === 0);
  }
}
