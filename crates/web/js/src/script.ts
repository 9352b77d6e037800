// The plain script tag.

import { ready } from "./auto.js";
import { install } from "./drop-in/install.js";
import { wrap } from "./drop-in/wrap.js";

Object.assign(globalThis, { prebake: { install, wrap, ready } });
