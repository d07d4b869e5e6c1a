// Writes the npm tarballs into a folder: `hitproof`, and this system's package with the binary.
//
//     node pack.mjs BINARY VERSION FOLDER

import { execSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const [binary, version, folder] = process.argv.slice(2);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { private: _, devDependencies: __, ...shared } = JSON.parse(readFileSync(here("package.json"), "utf8"));
const system = `${process.platform}-${process.arch}`;

function pack(manifest, files) {
  const stage = mkdtempSync(join(tmpdir(), "hitproof-"));
  try {
    const licences = ["LICENSE-APACHE", "LICENSE-MIT"].map((name) => [name, here(`../../${name}`)]);
    for (const [name, source] of [...Object.entries(files), ...licences]) {
      cpSync(source, join(stage, name), { recursive: true, dereference: true });
      if (source === binary) chmodSync(join(stage, name), 0o755);
    }
    writeFileSync(join(stage, "package.json"), `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
    execSync("npm pack --silent", {
      cwd: stage,
      stdio: "inherit",
      env: { ...process.env, npm_config_pack_destination: folder },
    });
  } finally {
    rmSync(stage, { recursive: true });
  }
}

mkdirSync(folder, { recursive: true });
// The library names no binary: `npm ci` refuses a lock file that lacks an unpublished package, even an optional one.
pack(shared, { dist: here("dist"), "README.md": here("../../docs/javascript.md") });
// This has no `os` and no `cpu`, with which npm would refuse it on the other systems that share a project.
pack(
  {
    name: `hitproof-${system}`,
    description: `The hitproof binary for ${system}`,
    license: shared.license,
    peerDependencies: { hitproof: version },
    peerDependenciesMeta: { hitproof: { optional: true } },
    preferUnplugged: true,
  },
  { [extname(binary) === ".exe" ? "hitproof.exe" : "hitproof"]: binary },
);
