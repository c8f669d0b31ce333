import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// `TURNOUT_URL=<what turnout serve printed> npm run dev` works on the pages against that server.
const served = process.env.TURNOUT_URL ? new URL(process.env.TURNOUT_URL) : undefined;

export default defineConfig({
  base: "./",
  plugins: [react(), tailwindcss()],
  resolve: { tsconfigPaths: true },
  build: { outDir: "dist/app" },
  server: {
    proxy: served && {
      "/api": {
        target: served.origin,
        changeOrigin: true,
        headers: { Authorization: `Bearer ${served.searchParams.get("token")}` },
        // The app accepts only its own origin.
        // Requests from the dev server's pages are given that origin, and no others are.
        bypass: ({ headers }) => {
          if (headers.origin === `http://${headers.host}`) headers.origin = served.origin;
        },
      },
    },
  },
});
