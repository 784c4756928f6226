import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Plugin, transformWithOxc } from "vite";

const SOURCE = join(import.meta.dirname, "../service-worker/sw.ts");
const PUBLIC = join(import.meta.dirname, "../public");

/** Writes sw.js, with the list of every file in this version of the site. */
export function offline(): Plugin {
  return {
    name: "offline",
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const files = new Map<string, string | Uint8Array>();
        for (const name of readdirSync(PUBLIC)) files.set(name, readFileSync(join(PUBLIC, name)));
        for (const [name, file] of Object.entries(bundle))
          files.set(name, file.type === "chunk" ? file.code : file.source);
        const names = [...files.keys()].sort();
        const hash = createHash("sha256");
        for (const name of names) hash.update(name).update(files.get(name) ?? "");
        const entry = Object.values(bundle).find((file) => file.type === "chunk" && file.isEntry)?.fileName;
        const site = { version: hash.digest("hex").slice(0, 16), entry, files: names };
        const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
        this.emitFile({ type: "asset", fileName: "sw.js", source: `const SITE = ${JSON.stringify(site)};\n${code}` });
      },
    },
  };
}
