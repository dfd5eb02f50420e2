import { Command } from "ioredis";

/**
 * A command that knows where it was last written. ioredis resends after a reconnect and follows Cluster redirects
 * without telling the caller, and `WAIT` vouches only for what came before it on its own socket.
 */
export class TracedCommand extends Command {
  /** The `order` of the command that was written last, to any socket. */
  static lastOrder = 0;

  socket: object | undefined;
  /** Higher for a command that was written later. */
  order = 0;

  override toWritable(socket: object): string | Buffer {
    this.socket = socket;
    this.order = ++TracedCommand.lastOrder;
    return super.toWritable(socket);
  }
}
