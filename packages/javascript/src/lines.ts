// Starts the binary, and trades lines with it without an event loop. That keeps `check()` synchronous, so
// that it cannot pass for want of an `await`.

import { spawn, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "./relay";

export interface Command {
  binary: string;
  args: string[];
  folder: string;
  env: Record<string, string | undefined>;
}

export interface Ending {
  /** What it wrote to standard error, or why it could not start. */
  errors: string;
}

export interface Lines {
  /** Waits for the next line of output. */
  read(): string | Ending;
  write(line: string): void;
  close(): void;
}

const NEWLINE = 10;
let relay: import("node:worker_threads").Worker | undefined;

export function start(command: Command): Lines {
  const hasNamedPipes =
    process.platform !== "win32" && spawnSync("mkfifo", ["in", "out"], { cwd: command.folder }).status === 0;
  return hasNamedPipes ? throughNamedPipes(command) : throughWorker(command);
}

function bothEnds(path: string): [reader: number, writer: number] {
  // Opening one end waits for the other, unless the pipe is open already.
  const held = openSync(path, "r+");
  const ends: [number, number] = [openSync(path, "r"), openSync(path, "w")];
  closeSync(held);
  return ends;
}

function throughNamedPipes({ binary, args, folder, env }: Command): Lines {
  const [[input, replies], [requests, output]] = [
    bothEnds(join(folder, "in")),
    bothEnds(join(folder, "out")),
  ];
  const log = join(folder, "errors");
  const stdio = [input, output, openSync(log, "w")];
  const child = spawn(binary, args, { cwd: folder, env, stdio }).on("error", () => {});
  for (const descriptor of stdio) closeSync(descriptor);
  let unread = Buffer.alloc(0);
  return {
    read() {
      const pieces = [];
      while (!unread.includes(NEWLINE)) {
        pieces.push(unread);
        const buffer = Buffer.allocUnsafe(1 << 16);
        unread = buffer.subarray(0, readSync(requests, buffer));
        if (unread.length === 0)
          return { errors: child.pid ? readFileSync(log, "utf8") : `cannot start ${binary}` };
      }
      const end = unread.indexOf(NEWLINE);
      pieces.push(unread.subarray(0, end));
      unread = unread.subarray(end + 1);
      return Buffer.concat(pieces).toString();
    },
    write(line) {
      try {
        writeFileSync(replies, line);
      } catch (error) {
        // A run that is out of time ends without waiting for its last reply.
        if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
      }
    },
    close() {
      if (child.pid) child.kill("SIGKILL");
      closeSync(replies);
      closeSync(requests);
    },
  };
}

/** For Windows. It works anywhere, but a worker is slow to start. */
function throughWorker(command: Command): Lines {
  const threads: typeof import("node:worker_threads") = require("node:worker_threads");
  relay ??= new threads.Worker(join(__dirname, "relay.js"), { execArgv: [] });
  relay.unref();
  const { port1: port, port2 } = new threads.MessageChannel();
  const bell = new Int32Array(new SharedArrayBuffer(4));
  relay.postMessage({ ...command, port: port2, bell } satisfies Job, [port2]);
  let heard = 0;
  return {
    read() {
      while (Atomics.load(bell, 0) === heard) Atomics.wait(bell, 0, heard);
      heard++;
      return threads.receiveMessageOnPort(port)?.message;
    },
    write: (line) => port.postMessage(line),
    close() {
      port.postMessage(null);
      port.close();
    },
  };
}
