// The real binary, with a data folder and database of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const BINARY = fileURLToPath(new URL("../../../target/release/sdglens", import.meta.url));
/** None of the settings of whoever runs the tests, so no User-Agent: nothing is asked of the SEC. */
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(SDGLENS_|PG|DATABASE_URL)/.test(name)),
);

/** Resolves once its methods have loaded. @param {{args?: string[], key?: string}} [settings] */
export async function serve({ args = ["--load", "standard"], key = "" } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "sdglens-"));
  /** @type {import("node:child_process").ChildProcess[]} */
  const children = [];
  const run = (/** @type {string[]} */ ...command) => {
    const env = { ...ENV, SDGLENS_DATA_DIR: join(folder, "data"), SDGLENS_API_KEY: key };
    const child = spawn(BINARY, command, { env, stdio: ["ignore", "ignore", "pipe"] });
    children.push(child);
    return createInterface(child.stderr);
  };

  const log = run("serve", "--listen", "127.0.0.1:0", ...args);
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    let lines = "";
    log.on("line", (line) => {
      lines += `${line}\n`;
      if (line.includes("listening on ")) resolve(line.split("listening on ")[1]);
    });
    log.on("close", () => reject(new Error(`the server ended:\n${lines}`)));
  });

  /** @type {(path: string, init?: RequestInit) => Promise<any>} */
  async function ask(path, init) {
    const response = await fetch(url + path, { ...init, headers: { "X-API-Key": key } });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  /** @type {(path: string, ...statuses: string[]) => Promise<void>} */
  async function untilNoneIs(path, ...statuses) {
    while ((await ask(path)).items.some((/** @type {any} */ item) => statuses.includes(item.status))) await sleep(50);
  }

  /** Histories and vectors are derived in the background, after the job that scores a filing. @param {string} path */
  async function caughtUp(path) {
    while ((await ask(path)).pending > 0) await sleep(50);
  }

  async function stop() {
    for (const child of children.toReversed()) if (child.kill()) await once(child, "exit");
    await rm(folder, { recursive: true, force: true });
  }

  await untilNoneIs("/methods", "loading");
  return { url, ask, run, stop, caughtUp, jobsEnded: () => untilNoneIs("/jobs", "queued", "running") };
}

/** @typedef {Awaited<ReturnType<typeof serve>>} Server */
