import { defineConfig } from "vite";
import { pythonRuntime } from "./build/python-runtime.ts";

export default defineConfig({
  base: "./",
  plugins: [pythonRuntime()],
  worker: { format: "es" },
  build: { target: "es2022", modulePreload: { polyfill: false }, reportCompressedSize: false },
});
