// Random Canvas programs. A call is a name and its arguments, or a property and its value, or
// an action on the context and the kit. An argument that is a function picks something from the kit.

import { HEIGHT, WIDTH } from "./common.js";
import { PATHS, PICTURES } from "./kit.js";

const BAD = [NaN, Infinity, -Infinity, undefined, null, "7", "x", -3, 0, true];
const COLORS = [
  "red",
  "#0a8",
  "#3366cc",
  "#ff800080",
  "rgb(10, 200, 90)",
  "rgba(0, 0, 0, 0.5)",
  "rgb(300, -20, 99.6)",
  "rgba(255,0,255,1.5)",
  "rgb(12.4,200.5,.5)",
  "hsl(200 80% 50% / 70%)",
  "hsla(20.5, 80%, 40%, 0.7)",
  "hsl(20, 80, 40)",
  "rgb(50% 10% 90%)",
  "transparent",
  "oklch(0.7 0.15 150)",
  "currentcolor",
  " Blue ",
  "#12",
  "rgb(1,2)",
  "rgb(1.,2,3)",
  "nonsense",
  "",
  5,
  null,
];
const KEYWORDS = {
  globalCompositeOperation: [
    ...Array(8).fill("source-over"),
    "lighter",
    "multiply",
    "screen",
    "source-atop",
    "destination-out",
    "destination-over",
    "xor",
    "darken",
    "source-in",
    "Lighter",
    "",
  ],
  lineCap: ["butt", "round", "square", "Round"],
  lineJoin: ["miter", "round", "bevel", 1],
  textAlign: ["start", "end", "left", "right", "center", "middle"],
  textBaseline: ["top", "hanging", "middle", "alphabetic", "ideographic", "bottom", "center"],
  font: ["11pt sans-serif", "italic bold 18px serif", "14px monospace", "1.5em sans-serif", "12px", "huge"],
  imageSmoothingEnabled: [true, true, false, 0, "yes"],
  imageSmoothingQuality: ["low", "medium", "high", "best"],
  shadowColor: ["transparent", "black", "#00f8", "no"],
  shadowBlur: [0, 2, 7.5, -1],
  shadowOffsetX: [0, 3, NaN],
  shadowOffsetY: [0, -6, 2.5],
  filter: [
    "none",
    "none",
    "invert(1)",
    "blur(1.5px)",
    "drop-shadow(3px 2px 1px teal) sepia(1)",
    "blur(0.1em)",
    "wrong(",
  ],
  wordSpacing: ["0px", "5px"],
  letterSpacing: ["0px", "0px", "2px", "wide"],
  direction: ["ltr", "inherit", "rtl", "up"],
};
export const PROPERTIES = [
  ...Object.keys(KEYWORDS),
  "fillStyle",
  "strokeStyle",
  "globalAlpha",
  "lineWidth",
  "miterLimit",
  "lineDashOffset",
];

export function program(seed) {
  let state = seed * 2654435761;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return (Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
  const pick = (values) => values[Math.floor(random() * values.length)];
  const between = (low, high) => {
    const value = low + random() * (high - low);
    return random() < 0.5 && high - low > 8 ? Math.round(value) : value;
  };
  const point = () => [between(-10, WIDTH - 10), between(-10, HEIGHT - 10)];
  const rect = () => [...point(), between(-10, 60), between(-10, 60)];
  const call = (name, ...args) => {
    if (random() < 0.04) args[Math.floor(random() * args.length)] = pick(BAD);
    if (random() < 0.02) args.pop();
    return { name, args };
  };
  const set = (name, value) => ({ name, value });
  const act = (name, action) => ({ name, action });
  const from = (names) => {
    const name = pick(names);
    return Object.assign((kit) => kit[name], { toString: () => name });
  };
  const gradient = () => {
    const [side, [x, y], size] = [pick(["fillStyle", "fillStyle", "strokeStyle"]), point(), between(8, 60)];
    const [name, ...numbers] = pick([
      ["createLinearGradient", x, y, x + size, y + between(-20, 20)],
      ["createRadialGradient", x, y, 0, x, y, size],
      ["createConicGradient", between(0, 3), x, y],
    ]);
    const colors = [pick(["red", "#0a8", "#fff0"]), pick(["#3366cc", "rgba(0, 0, 0, 0.5)", "gold"])];
    return act(name, (context, kit) => {
      context[side] = kit.gradient = context[name](...numbers);
      colors.forEach((color, index) => kit.gradient.addColorStop(index, color));
    });
  };
  const pattern = () => {
    const [picture, repetition] = [
      from(PICTURES),
      pick(["repeat", "repeat", "repeat-x", "no-repeat", "wrong"]),
    ];
    return act(`createPattern ${picture}`, (context, kit) => {
      context.fillStyle = kit.pattern = context.createPattern(picture(kit), repetition);
    });
  };
  /** Changes something that a draw may be waiting on, in every frame or in one. */
  const change = () => {
    const [only, name, [x, y]] = [
      pick([undefined, 1, 2, 3]),
      pick(["sheet", "sparse", "offscreen"]),
      point(),
    ];
    const [what, action] = pick([
      [
        "paint",
        (kit, frame) =>
          Object.assign(kit.contexts[name], { fillStyle: COLORS[frame] }).fillRect(4, 4 + frame * 5, 20, 9),
      ],
      ["erase", (kit, frame) => kit.contexts[name].clearRect(frame * 6, 0, 5, 64)],
      ["resize", (kit) => (kit[name].width = kit[name].width + 0)],
      ["extend", (kit, frame) => kit.built.rect(x, y + frame * 7, 12, 9)],
      ["add a stop", (kit, frame) => kit.gradient?.addColorStop(0.2 + frame / 6, "lime")],
      ["move the pattern", (kit, frame) => kit.pattern?.setTransform({ e: 3 * frame, f: 5 })],
    ]);
    return act(
      `${what} ${name} in ${only}`,
      (_, kit, frame) => (only ?? frame) === frame && void action(kit, frame),
    );
  };
  const freshPath = () => {
    const [[x, y], verb] = [point(), pick(["fill", "stroke"])];
    return act(`${verb} a fresh Path2D`, (context, kit) => {
      const path = kit.newPath();
      path.moveTo(x, y);
      path.bezierCurveTo(x + 30, y - 10, x + 30, y + 30, x - 8, y + 22);
      path.roundRect(x, y, 14, 9, 3);
      context[verb](path);
    });
  };
  const step = () =>
    pick([
      () => call("moveTo", ...point()),
      () => call("lineTo", ...point()),
      () => call("lineTo", ...point()),
      () => call("quadraticCurveTo", ...point(), ...point()),
      () => call("bezierCurveTo", ...point(), ...point(), ...point()),
      () => call("arc", ...point(), between(-1, 25), between(0, 6), between(0, 7), random() < 0.3),
      () => call("arcTo", ...point(), ...point(), between(-1, 20)),
      () => call("ellipse", ...point(), between(0, 30), between(0, 20), pick([0, 1]), 0, between(1, 7)),
      () => call("rect", ...rect()),
      () => call("roundRect", ...rect(), pick([4, [2, 9], [{ x: 3, y: 8 }, 1, 20], [], [-1], 50])),
      () => call("closePath"),
      () => (random() < 0.3 ? move() : call("lineTo", ...point())),
    ])();
  const move = () =>
    pick([
      () => call("translate", between(-20, 30), between(-20, 30)),
      () => call("translate", between(-20, 30), between(-20, 30)),
      () => call("rotate", between(-0.7, 0.7)),
      () => call("scale", pick([0.5, 1, 1.5, -1]), pick([0.75, 1, 1, 2])),
      () => call("transform", 1, between(-0.3, 0.3), 0, 1, 3, 0),
      () => call("setTransform", 1, 0, 0, 1, between(0, 10), between(0, 10)),
      () => call("setTransform", { a: 1.25, d: 1.25 }),
      () => call("resetTransform"),
    ])();
  const style = () =>
    pick([
      () => set("fillStyle", pick(COLORS)),
      () => set("fillStyle", pick(COLORS)),
      () => set("strokeStyle", pick(COLORS)),
      () => (random() < 0.7 ? gradient() : pattern()),
      () =>
        random() < 0.3
          ? ["shadowColor", "shadowBlur", "shadowOffsetY"].map((name) => set(name, pick(KEYWORDS[name])))
          : [],
      () => set("globalAlpha", pick([1, 1, 0.8, 0.3, 0, 1.2, NaN, "0.5"])),
      () => set("lineWidth", pick([1, 2, 3.5, 7, 0, -1, Infinity])),
      () => set(pick(["miterLimit", "lineDashOffset"]), pick([1.1, 4, 10, 0, NaN])),
      () => call("setLineDash", pick([[], [], [6, 3], [5], [1, -1], new Float32Array([4, 4]), 3])),
      () => pick(Object.entries(KEYWORDS).map(([name, values]) => set(name, pick(values)))),
      () => pick(Object.entries(KEYWORDS).map(([name, values]) => set(name, pick(values)))),
    ])();
  const several = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make).flat(2);
  const paint = () =>
    pick([
      call("fill"),
      call("fill"),
      call("fill", "evenodd"),
      call("stroke"),
      call("stroke"),
      call("fill", "odd"),
    ]);
  const circle = () => {
    const [[x, y], radius] = [point(), between(0.5, 20)];
    const start = pick([[], [], [call("moveTo", x + radius, y)], [call("moveTo", x, y)]]);
    return [...start, call("arc", x, y, radius, 0, pick([2 * Math.PI, 2 * Math.PI, 7]), random() < 0.2)];
  };
  const clip = () =>
    pick([
      () => [call("beginPath"), call("rect", ...rect()), call("clip")],
      () => [call("beginPath"), call("rect", ...rect()), call("clip")],
      () => [call("beginPath"), ...circle(), call("clip")],
      () => [call("beginPath"), ...several(4, step), call("clip", pick(["nonzero", "evenodd"]))],
      () => [call("clip", from(PATHS))],
    ])();
  const piece = (depth) =>
    pick([
      () => several(4, style),
      () => several(4, style),
      move,
      () => call(pick(["fillRect", "fillRect", "strokeRect", "clearRect"]), ...rect()),
      () => [call("beginPath"), ...several(5, step), ...several(2, paint)],
      () => [call("beginPath"), ...circle(), ...several(2, paint)],
      () =>
        call(
          pick(["fillText", "fillText", "strokeText"]),
          pick(["Éf 12", "prebake", "", 42, "שלום 12"]),
          ...point(),
          ...(random() < 0.2 ? [between(-4, 50)] : []),
        ),
      () => {
        const path = from(PATHS);
        return pick([
          [call("fill", path)],
          [call("fill", path, "evenodd"), call("stroke", path)],
          [freshPath()],
        ]);
      },
      change,
      () => call("drawImage", from(PICTURES), ...point()),
      () => call("drawImage", from(PICTURES), ...rect()),
      () =>
        call(
          "drawImage",
          from(PICTURES),
          between(-6, 12),
          between(-6, 12),
          between(8, 36),
          between(8, 36),
          ...rect(),
        ),
      () => call("isPointInPath", ...point()),
      () => call("measureText", pick(["Éf 12", "wide text"])),
      () => pick([call("restore"), call("save"), call("getImageData", 0, 0, 1, 1)]),
      ...Array(depth < 3 ? 3 : 0).fill(() => {
        const clips = random() < 0.3 ? clip() : [];
        return [call("save"), move(), ...clips, ...several(6, () => piece(depth + 1)), call("restore")];
      }),
    ])();
  return {
    calls: Array.from({ length: 14 }, () => piece(0)).flat(),
    clears: pick(["clearRect", "clearRect", "width", undefined]),
  };
}
