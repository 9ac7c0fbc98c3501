// The desktop's program, its server, and a plain host of static files. All listen on loopback.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const { UR_PROGRAM, UR_WEB } = process.env;
if (!UR_PROGRAM || !UR_WEB) throw new Error("scripts/test-web builds what these tests need, and runs them");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const scratch = mkdtempSync(join(tmpdir(), "ur-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** A desktop with a data folder of its own. */
export class Desktop {
  home = mkdtempSync(join(scratch, "home-"));
  #options = { cwd: this.home, env: { ...process.env, UR_HOME: this.home } };

  /** Runs a command to its end, and gives its JSON. */
  async run(...words) {
    const { stdout } = await promisify(execFile)(UR_PROGRAM, [...words, "--json"], this.#options);
    return JSON.parse(stdout);
  }

  /** Starts `ur serve`, until the test is over, and gives its address. */
  async serve(test) {
    const words = ["serve", "--listen", "127.0.0.1:0", "--web", UR_WEB, "--json"];
    const server = spawn(UR_PROGRAM, words, { ...this.#options, stdio: ["ignore", "pipe", "ignore"] });
    test.after(() => server.kill());
    const [line] = await once(createInterface(server.stdout), "line");
    return JSON.parse(line).url;
  }
}

/** Serves the game under a sub-path, with no compression and no special header, until it is closed. */
export async function openStaticHost() {
  const host = { rewrite: (text) => text, isDown: false, requests: [] };
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    host.requests.push(path);
    try {
      const file = await readFile(join(UR_WEB, path.replace("/games/ur/", "").replace("v-newer", "v-")));
      const isVersioned = ["index.html", "service-worker.js"].some((name) => path.endsWith(name));
      response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
      response.end(isVersioned ? host.rewrite(String(file)) : file);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/games/ur/`;
  return Object.assign(host, { url, close: () => server.close().closeAllConnections() });
}

/** The same, until the test is over. */
export async function staticHost(test) {
  const host = await openStaticHost();
  test.after(host.close);
  return host;
}
