import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Page } from "@playwright/test";
import createClient from "openapi-fetch";
import { ask, type Schemas } from "@/api/client";
import type { paths } from "@/api/schema";

export const binary = resolve(process.env.TURNOUT_BINARY ?? join(import.meta.dirname, "../../turnout"));

/** The built program, serving a data folder of its own. */
export class App {
  readonly home = mkdtempSync(join(tmpdir(), "turnout-"));
  /** The program's whole environment. It holds none of the user's keys, and cannot reach the system's keyring. */
  readonly env: Record<string, string>;
  url = "";

  private process?: ChildProcess;

  constructor(
    private readonly page: Page,
    env: Record<string, string>,
  ) {
    this.env = { TURNOUT_HOME: this.home, DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.home}/no-bus`, ...env };
  }

  async start() {
    const started = spawn(binary, ["serve"], { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    this.process = started;
    await once(started, "spawn");
    [this.url] = await once(createInterface(started.stdout), "line");
  }

  /** Ends the program as a crash would. Its data stays for the next start. */
  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.home, { recursive: true });
  }

  open(route = "/") {
    return this.page.goto(`${this.url}#${route}`);
  }

  get api() {
    const { origin, searchParams } = new URL(this.url);
    return createClient<paths>({ baseUrl: origin, headers: { Authorization: `Bearer ${searchParams.get("token")}` } });
  }

  startRun(body: Schemas["NewRun"]) {
    return ask(this.api.POST("/api/runs", { body }));
  }

  /** Starts a run, and shows its screen. */
  async openRun(body: Schemas["NewRun"]) {
    const run = await this.startRun(body);
    await this.open(`/runs/${run.id}`);
    return run;
  }
}
