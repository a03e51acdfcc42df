/** A server of static files. Any other would do: the game runs in the browser. */
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const PUBLIC = fileURLToPath(new URL("public", import.meta.url));
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'";
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".zip": "application/zip",
};

function routes(folder, prefix) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => extname(name) in TYPES)
    .map((name) => [prefix + name.replaceAll("\\", "/"), join(folder, name)]);
}

/** Serve the page, and the package's `dist/` from the folder `engine`. Port 0 takes any that is free. */
export async function serve({ engine, port = 0, policy = POLICY }) {
  const files = new Map([
    ["/", join(PUBLIC, "index.html")],
    ...routes(PUBLIC, "/"),
    ...routes(engine, "/darkest-rules/"),
  ]);
  const server = createServer(async (request, response) => {
    const file = files.get(request.url.split("?")[0]);
    const body = file && (await readFile(file).catch(() => undefined));
    if (!body) return response.writeHead(404).end("Not found");
    response.writeHead(200, {
      "Content-Type": TYPES[extname(file)],
      "Content-Security-Policy": policy,
      "X-Content-Type-Options": "nosniff",
    });
    response.end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
