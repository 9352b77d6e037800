import { drawAndReport, newCanvas } from "./report.js";

import "prebake/auto";
import { type WrappedContext, install } from "prebake";

const context = newCanvas().getContext("2d") as WrappedContext;
const wasHooked = context.stats !== undefined;
// If "prebake" were a second copy, this would start a second engine.
void install().then(() => drawAndReport(context, { wasHooked }));
