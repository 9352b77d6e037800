// Runs Vite's dev server on an application that it makes in the given folder, and prints the port.

import { createServer } from "vite";

import { makeApp } from "./app.js";

const root = process.argv[2];
makeApp(root);
const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
await server.listen();
console.log(server.httpServer.address().port);
