/** Build what is needed, and serve the table to this computer only. */
import { ensureBuilt } from "../../js/scripts/fresh.mjs";
import { DIST } from "../../js/scripts/tools.mjs";
import { serve } from "./server.mjs";

// The browser keeps games by address, so the port stays the same from one evening to the next.
const port = Number(process.env.PORT || 8713);

try {
  ensureBuilt();
  const { url } = await serve({ engine: DIST, port });
  console.log(`The table is at ${url}\nPress Ctrl+C to stop.`);
} catch (error) {
  const taken = `Port ${port} is in use. If the table is not running already, set PORT to another.`;
  console.error(error.code === "EADDRINUSE" ? taken : error.message);
  process.exitCode = 1;
}
