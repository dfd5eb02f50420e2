import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";

// The kernel closes the pipe when this process ends in any way, SIGKILL included.
const SCRIPT = 'while read line; do pid=$line; done; [ -z "$pid" ] || kill -s KILL -- "-$pid"; rm -rf "$0"';

/** Starts a shell that kills a server's process group and removes its folder once this process is gone. */
export function startWatchdog(folder: string) {
  const shell = spawn("sh", ["-c", SCRIPT, folder], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  const exited = once(shell, "exit");
  shell.unref();
  (shell.stdin as Socket).unref();
  return {
    /** Names the process to kill, or none, so that a reused id is never signalled. */
    watch(pid: number | undefined) {
      if (shell.stdin.writable) shell.stdin.write(`${pid ?? ""}\n`);
    },
    async cleanUp() {
      shell.ref();
      shell.stdin.end();
      await exited;
    },
  };
}
