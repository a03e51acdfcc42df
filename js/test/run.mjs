/** Pack the package, install the tarball in a temporary project, and run the tests (or those named) on that. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { npm, PACKAGE } from "../scripts/tools.mjs";

const project = mkdtempSync(join(tmpdir(), "darkest rules é "));
try {
  npm(["pack", "--pack-destination", project]);
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(join(project, "entry.js"), 'export * from "darkest-rules";');
  npm(["install", "--prefer-offline", "--no-audit", `./${tarball}`], { cwd: project });

  const wanted = process.argv.slice(2);
  const files = readdirSync(join(PACKAGE, "test"))
    .filter((name) => name.endsWith(".test.mjs"))
    .filter((name) => !wanted.length || wanted.some((part) => name.includes(part)));
  if (!files.length) throw new Error(`no test file matches ${wanted}`);
  const { status } = spawnSync(process.execPath, ["--test", "--test-reporter=spec", ...files], {
    cwd: join(PACKAGE, "test"),
    env: { ...process.env, INSTALLED_IN: project },
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(project, { recursive: true });
}
