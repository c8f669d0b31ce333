import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);

// Without one on PATH, Playwright uses the Chromium that `npx playwright install chromium` fetches.
const chromium = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => folders.map((folder) => join(folder, name)))
  .find(existsSync);

export default defineConfig({
  projects: [
    { name: "e2e", testDir: "e2e" },
    { name: "bench", testDir: "bench" },
  ],
  fullyParallel: true,
  workers: 2,
  // A test that passes only at the second try has found a fault, in the product or in itself.
  retries: 0,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    viewport: { width: 1024, height: 700 },
    reducedMotion: "reduce",
    launchOptions: {
      executablePath: chromium,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
