import { writeFileSync } from "node:fs";
import { contract } from "@plugboard/server-kit/testing";
import { test } from "vitest";
import { workspace } from "../test/serve.ts";
import { server } from "./server.ts";

const fixture = () => {
  const { root, at, uri } = workspace({ "a.txt": "one\n" });
  return {
    args: [root],
    call: ["read_text_file", { path: at("a.txt") }],
    resource: { uri: uri("a.txt"), change: () => writeFileSync(at("a.txt"), "two\n") },
  };
};

for (const { name, run } of contract(server, fixture)) test(name, run);
