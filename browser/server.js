// The real server, on loopback, with a data folder of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const here = fileURLToPath(new URL(".", import.meta.url));
const binary = process.env.RUNEHOLD ?? resolve(here, "..", process.env.CARGO_TARGET_DIR ?? "target", "debug/runehold");

/** With no arguments it serves the built-in world. */
export async function serve(...extra) {
  const data = await mkdtemp(join(tmpdir(), "runehold-"));
  const options = ["--data", data, "--telnet", "127.0.0.1:0", "--http", "127.0.0.1:0", "--seed", "1"];
  const child = spawn(binary, ["serve", ...extra, ...options], { stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
  });
  const url = await Promise.race([
    new Promise((found) => createInterface(child.stdout).on("line", (line) => /^\s*http:/.test(line) && found(line))),
    exited.then(() => Promise.reject(new Error(`The server did not start:\n${errors}`))),
  ]);
  return {
    url: url.trim(),
    control: (...words) => promisify(execFile)(binary, ["ctl", "--data", data, ...words]),
    async stop() {
      child.kill();
      await exited;
      await rm(data, { recursive: true });
    },
  };
}

/** Stands between a browser and the server, as a network that can fail. */
export async function relay(url) {
  const sockets = new Set();
  const state = { isDown: false };
  const listener = createServer((near) => {
    if (state.isDown) return near.destroy();
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).on("close", () => sockets.delete(from));
      from.pipe(to);
    }
  });
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${listener.address().port}/`,
    /** Closes every connection, and refuses new ones. */
    cut() {
      state.isDown = true;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      state.isDown = false;
    },
    /** Leaves the connections open, and carries nothing more on them. */
    stall() {
      for (const socket of sockets) socket.unpipe().unref();
    },
  };
}
