import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startHub } from "../src/hub.ts";
import { newFolder } from "./hub.ts";

/** The hub inside the test's process, where the test can move its clock. */
export async function startInProcess(config: object, env: object, folder = newFolder()) {
  const file = join(folder, "hub.yaml");
  writeFileSync(file, JSON.stringify(config));
  const started = process.cwd();
  const argv = ["--config", file, "--port", "0"];
  const hub = await startHub({ argv, env, secrets: new Set(), writeLog() {} }).finally(() =>
    onTestFinished(() => process.chdir(started)),
  );
  onTestFinished(() => hub.close(true));
  return hub.hosting.url;
}
