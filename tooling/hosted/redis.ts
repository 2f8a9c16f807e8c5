import { freePort } from "../test/free-port.ts";
import { startDaemon } from "./daemon.ts";

/** A real Redis on a free loopback port. It saves nothing, so it starts empty each time. */
export async function startRedis() {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--appendonly", "no"];
  const launch = () => startDaemon("redis-server", args, (output) => /ready to accept/i.test(output));
  let daemon = await launch();
  const stop = () => daemon.stop("SIGKILL");
  return {
    url: `redis://127.0.0.1:${port}`,
    stop,
    /** After `stop`, on the same port. */
    start: async () => void (daemon = await launch()),
    /** A frozen Redis keeps its connections and its data, and answers nothing. */
    freeze: (frozen: boolean) => void daemon.child.kill(frozen ? "SIGSTOP" : "SIGCONT"),
    [Symbol.asyncDispose]: stop,
  };
}
