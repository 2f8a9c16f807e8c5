import { serve } from "../src/index.ts";
import { demo } from "./demo.ts";

await serve(demo().server);
