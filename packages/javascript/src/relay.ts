// A worker thread that carries lines to and from the binary, for a thread that waits without an event loop.

import { spawn } from "node:child_process";
import { type MessagePort, parentPort } from "node:worker_threads";
import type { Command, Ending } from "./lines";

export interface Job extends Command {
  /** Takes the replies, or `null` to end the binary. Gives its lines of output, and last an `Ending`. */
  port: MessagePort;
  /** Counts the messages that were sent on the port. */
  bell: Int32Array;
}

parentPort?.on("message", ({ binary, args, folder, env, port, bell }: Job) => {
  const tell = (message: string | Ending): void => {
    port.postMessage(message);
    Atomics.add(bell, 0, 1);
    Atomics.notify(bell, 0);
  };
  try {
    const child = spawn(binary, args, { cwd: folder, env });
    let [errors, unfinished] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = text.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      lines.forEach(tell);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors += text;
    });
    // A run that is out of time ends without waiting for its last reply.
    child.stdin.on("error", () => {});
    child.on("error", (error) => tell({ errors: error.message }));
    child.on("close", () => tell({ errors }));
    port.on("message", (reply: string | null) =>
      reply === null ? child.kill("SIGKILL") : child.stdin.write(reply),
    );
  } catch (error) {
    tell({ errors: String(error) });
  }
});
