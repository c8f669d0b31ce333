import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The participants' pages have their own build, so that they can contain none of the researcher's code.
export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  plugins: [react()],
  build: { outDir: "../dist/participant", emptyOutDir: true, assetsInlineLimit: 0 },
});
