import {
  type $Command,
  type ConditionalCheckFailedException,
  type DynamoDBClient,
  type DynamoDBClientResolvedConfig,
  GetItemCommand,
  type ServiceInputTypes,
  type ServiceOutputTypes,
} from "@aws-sdk/client-dynamodb";
import { OncewardError } from "@onceward/core";
import { type Item, LAYOUT_KEY, LAYOUT_VERSION } from "./layout.ts";
import { storeError } from "./store-error.ts";

/** Which table to use, and through which client. */
export interface DynamoStoreOptions {
  /** Stays the caller's: Onceward neither configures nor destroys it. */
  client: Pick<DynamoDBClient, "send">;
  /** The table's name, not its ARN. */
  table: string;
}

type Command<Input extends ServiceInputTypes, Output extends ServiceOutputTypes> = $Command<
  Input,
  Output,
  DynamoDBClientResolvedConfig,
  ServiceInputTypes,
  ServiceOutputTypes
>;

/** The SDK sets no deadline of its own, and a request that hangs would hold one of its sockets for good. */
const REQUEST_TIMEOUT_MS = 10_000;

// The name goes into a PartiQL statement, which these characters cannot break out of.
const TABLE_NAME = /^[\w.-]{3,255}$/;

/** The way to one table. Every request has a deadline, and every failure a code. */
export class Table {
  readonly name: string;
  readonly #client: DynamoStoreOptions["client"];
  #layoutChecked: Promise<void> | undefined;

  constructor(options: DynamoStoreOptions) {
    if (typeof options?.client?.send !== "function") {
      throw new OncewardError("invalid-config", "Pass a DynamoDBClient from @aws-sdk/client-dynamodb as `client`.");
    }
    if (typeof options.table !== "string" || !TABLE_NAME.test(options.table)) {
      const rule = 'Pass the table\'s name, not its ARN: 3 to 255 letters, digits, "_", "-" or ".".';
      throw new OncewardError("invalid-config", `${JSON.stringify(options.table)} is not a table name. ${rule}`);
    }
    this.name = options.table;
    this.#client = options.client;
  }

  /** Sends a request that reads or writes items. The first waits until the layout's version has been checked. */
  async send<I extends ServiceInputTypes, O extends ServiceOutputTypes>(command: Command<I, O>): Promise<O> {
    this.#layoutChecked ??= this.checkLayout().catch((error) => {
      this.#layoutChecked = undefined;
      throw error;
    });
    await this.#layoutChecked;
    return this.sendUnchecked(command);
  }

  /** Sends a conditional write. `found` is the item that failed the condition, if the command asks for it. */
  async writeIf<I extends ServiceInputTypes, O extends ServiceOutputTypes>(
    command: Command<I, O>,
  ): Promise<{ written: boolean; found?: Item }> {
    try {
      await this.send(command);
      return { written: true };
    } catch (error) {
      const cause = (error as Error).cause as ConditionalCheckFailedException | undefined;
      if (cause?.name !== "ConditionalCheckFailedException") throw error;
      return { written: false, found: cause.Item };
    }
  }

  async sendUnchecked<I extends ServiceInputTypes, O extends ServiceOutputTypes>(command: Command<I, O>): Promise<O> {
    const abort = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    try {
      // Aborting alone would not end a wait for credentials.
      return await new Promise<O>((resolve, reject) => {
        timer = setTimeout(() => {
          reject(new DOMException(`no answer within ${REQUEST_TIMEOUT_MS} ms`, "TimeoutError"));
          abort.abort();
        }, REQUEST_TIMEOUT_MS);
        this.#client.send(command, { abortSignal: abort.signal }).then(resolve, reject);
      });
    } catch (error) {
      throw storeError(error, this.name);
    } finally {
      clearTimeout(timer);
    }
  }

  async checkLayout(): Promise<void> {
    const read = new GetItemCommand({ TableName: this.name, Key: LAYOUT_KEY, ConsistentRead: true });
    const { Item: stated } = await this.sendUnchecked(read);
    if (!stated || Number(stated.version?.N) <= LAYOUT_VERSION) return;
    throw new OncewardError(
      "format-too-new",
      `The DynamoDB table "${this.name}" has layout ${stated.version?.N}, and this release knows ${LAYOUT_VERSION}. Upgrade @onceward/store-dynamodb.`,
    );
  }
}
