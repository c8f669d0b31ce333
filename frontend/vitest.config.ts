import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": `${import.meta.dirname}/src` } },
  test: { include: ["src/**/*.test.ts"], setupFiles: "vitest.setup.ts", testTimeout: 60_000 },
});
