// A server with the made-up companies, for all the tests of a file.
import { after } from "node:test";
import { addCompanies } from "./filings.js";
import { serve } from "./server.js";

export const server = await serve();
after(server.stop);
await addCompanies(server);
