import { drawAndReport, newCanvas } from "./report.js";

import { wrap } from "prebake";

const wasmUrl = new URLSearchParams(location.search).get("wasmUrl") ?? undefined;
void wrap(newCanvas(), { snap: 1, strategy: "auto", wasmUrl }).then(drawAndReport);
