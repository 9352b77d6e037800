// Text follows the page's faces, and all that a canvas inherits.

import { assert } from "/harness/page.js";
import { inWindow } from "./common.js";
import { Twins, bothWays } from "./twins.js";

const SERIF = "url(/fonts/TestSerif-Italic.otf)";
const HEBREW = "url(/fonts/NotoSansHebrew.ttf)";
/** It has a ligature, letters that Serbian shapes in its own way, and some for each test font. */
const TEXT = "fi бг של A";
const [FACE, SYSTEM] = ["20px Face, monospace", "20px 'DejaVu Serif', serif"];

/** It moves, so that no frame is skipped as unchanged. */
const writing =
  (font, text = TEXT, x = 4) =>
  (context, frame = 0, y = 30) => {
    context.font = font;
    context.fillText(text, x + frame, y);
    return [context.font, context.measureText(text).width];
  };
const attach = ({ canvas }) => canvas.ownerDocument.body.append(canvas);

/** Runs `test` in a window with fonts and styles of its own, and both canvases in its document. */
const onPage = (test, setup) => (options) =>
  inWindow(async ({ window, wrap }) => {
    const { document } = window;
    const face = (source, descriptors) => new window.FontFace("Face", source, descriptors);
    const sheet = (textContent) =>
      document.head.appendChild(Object.assign(document.createElement("style"), { textContent }));
    const make = (more) => Twins.of(options, { prepare: attach, document, plan: wrap, ...setup, ...more });
    await test({ twins: await make(), make, window, document, fonts: document.fonts, face, sheet });
  });

/** Compares frames before and after `change`, which has to show. */
async function across(twins, draw, change) {
  const before = await twins.frames("before", draw);
  await change();
  assert((await twins.frames("after", draw)) !== before, "the change does not show on a plain context");
}

/** Firefox has a face at once if it has had that address before. */
const uncached = () => SERIF.replace(")", `?${crypto.randomUUID()})`);
const faceRule = (source) => `@font-face { font-family: Face; src: ${source} }`;

const ARRIVALS = {
  "fonts.load": ({ fonts }) => fonts.load(FACE, TEXT),
  "the face's load": ({ fonts }) => [...fonts][0].load(),
  "fonts.ready": async ({ fonts }) => (await [...fonts][0].loaded, fonts.ready),
};
const DECLARATIONS = {
  script: ({ fonts, face }) => fonts.add(face(uncached())),
  "a style sheet": ({ sheet }) => sheet(faceRule(uncached())),
};
const arrivals = Object.entries(ARRIVALS).flatMap(([what, arrive]) =>
  Object.entries(DECLARATIONS).map(([where, declare]) => [
    `text is in its face from ${where} straight after ${what}`,
    onPage(async (page) => {
      const { twins } = page;
      declare(page);
      const [, before] = twins.each((context) => writing(FACE)(context));
      await arrive(page);
      await twins.frames("arrived", writing(FACE));
      assert(String(writing(FACE)(twins.real)) !== String(before), "the face was there at once");
    }),
  ]),
);

/** Each is given a set that holds `first`. */
const CHANGES = {
  added: (fonts, first, second) => fonts.add(second),
  deleted: (fonts, first) => fonts.delete(first),
  cleared: (fonts) => fonts.clear(),
  swapped: (fonts, first, second) => (fonts.delete(first), fonts.add(second)),
};
const withFaces = (test) =>
  onPage(async (page) => {
    const [first, second] = await Promise.all([SERIF, HEBREW].map((source) => page.face(source).load()));
    page.fonts.add(first);
    await test(page, first, second);
  });
const changes = Object.entries(CHANGES).flatMap(([verb, change]) => [
  [
    `text follows a face that is ${verb} between frames`,
    withFaces(async ({ twins, fonts }, ...faces) => {
      await across(twins, writing(FACE), () => change(fonts, ...faces));
      twins.assertPlanned();
    }),
  ],
  [
    `a face that is ${verb} in mid-task changes only what is drawn and measured later`,
    withFaces(async ({ twins, fonts }, ...faces) => {
      await twins.frames("before", writing(FACE));
      const before = twins.each((context) => String(writing(FACE)(context, 0, 55)));
      change(fonts, ...faces);
      const after = twins.each((context) => String(writing(FACE)(context, 0, 80)));
      await twins.compare("mid-task");
      assert(after[0] === after[1] && after[1] !== before[1], `${before}, then ${after}`);
    }),
  ],
]);

const STYLES = [
  "letter-spacing: 3px",
  "word-spacing: 5px",
  "font-feature-settings: 'liga' 0",
  "font-variant-ligatures: none",
  "font-variation-settings: 'wght' 700",
  "font-language-override: 'SRB'",
  "writing-mode: vertical-rl",
];
const styles = STYLES.map((style) => [
  `text is the browser's under ${style}, and is planned again without it`,
  onPage(async ({ twins, sheet }) => {
    // Chromium takes the style in only when it is given another font.
    const draw = (context, frame) => [
      writing("9px serif")(context, frame, 60),
      writing(SYSTEM)(context, frame),
    ];
    await twins.frames("before", draw);
    const rule = sheet(`canvas { ${style} }`);
    await twins.frames("styled", draw);
    // Firefox's canvas takes none of the rest from its element.
    if (style.startsWith("writing") || !navigator.userAgent.includes("Firefox/"))
      twins.assertPassed("inherits");
    else twins.assertPlanned();
    rule.remove();
    await twins.frames("after", draw);
    twins.assertPlanned();
  }),
]);

const FONTS = [
  "1.5em/24px serif",
  "150%/24px serif",
  "1.25rem serif",
  "condensed 1.5em 'DejaVu Sans'",
  "oblique 20deg 1.5em serif",
  "italic small-caps 600 larger serif",
  "calc(1em + 2px) serif",
  "1.5em 'Sans 12px Wide', serif",
];
const relatives = FONTS.map((font) => [
  `the font ${font} is relative to the page as it was when set`,
  onPage(async ({ twins, document }) => {
    const resize = (size) => {
      document.documentElement.style.fontSize = size;
      // Firefox goes by the old style until something needs the new.
      twins.real.measureText("H");
    };
    const draw = writing(font);
    await across(twins, draw, () => resize("12px"));
    twins.assertPlanned();
    await twins.frames("mid-task", (context, frame) =>
      ["10px", "14px"].map((size, row) => {
        resize(size);
        return draw(context, frame, 30 + row * 40);
      }),
    );
  }),
]);

const PLACES = {
  "the canvas": (canvas) => canvas,
  "its parent": (canvas) => canvas.parentNode,
  "the root": (canvas) => canvas.ownerDocument.documentElement,
};
const attributes = Object.entries(PLACES).flatMap(([place, find]) =>
  Object.entries({ lang: "sr", dir: "rtl" }).map(([name, value]) => [
    `text follows a ${name} that is set on ${place} after wrapping, and then removed`,
    onPage(async ({ twins }) => {
      const draw = writing(SYSTEM, "бг A!", 60);
      await across(twins, draw, () => twins.each(({ canvas }) => find(canvas).setAttribute(name, value)));
      twins.assertPlanned();
      await across(twins, draw, () => twins.each(({ canvas }) => find(canvas).removeAttribute(name)));
    }),
  ]),
);

const COLORS = ["CanvasText", "LinkText", "light-dark(red, blue)", "color-mix(in srgb, Canvas, red)", "Text"];

export const lettering = bothWays({
  ...Object.fromEntries([...arrivals, ...changes, ...styles, ...relatives, ...attributes]),

  "text follows a face that a style sheet swaps for another": onPage(async ({ twins, fonts, sheet }) => {
    const rule = sheet(faceRule(SERIF));
    await fonts.load(FACE, TEXT);
    await across(twins, writing(FACE), () => {
      rule.textContent = faceRule(HEBREW);
      return fonts.load(FACE, TEXT);
    });
  }),

  "text follows a face that is renamed": withFaces(async ({ twins }, first) => {
    await twins.frames("before", writing(FACE));
    first.family = "Other";
    await twins.frames("after", writing(FACE));
  }),

  "text follows a swap among many faces": withFaces(async ({ twins, fonts, face }, first, second) => {
    for (let count = 0; count < 200; count++) fonts.add(Object.assign(face(SERIF), { family: `F${count}` }));
    await across(twins, writing(FACE), () => CHANGES.swapped(fonts, first, second));
  }),

  "bolder and lighter are relative to the canvas's weight": onPage(async ({ twins, fonts, face, sheet }) => {
    for (const [weight, source] of Object.entries({ 100: HEBREW, 400: SERIF, 700: HEBREW, 900: SERIF }))
      fonts.add(await face(source, { weight }).load());
    await fonts.ready;
    for (const weight of [400, 700, 100]) {
      sheet(`canvas { font-weight: ${weight} }`);
      for (const word of ["bolder", "lighter"])
        await twins.frames(`${word} ${weight}`, writing(`${word} ${FACE}`));
    }
    twins.assertPlanned();
  }),

  "a font in rem does not stay at a size that the browser has yet to update": onPage(
    async ({ twins, document }) => {
      await twins.frames("before", writing("1.5rem serif"));
      await twins.frames("after", (context, frame) => {
        document.documentElement.style.fontSize = `${10 + frame}px`;
        context.font = "1.5rem serif";
        context.measureText("H");
        return writing("1.5rem serif")(context, frame);
      });
    },
  ),

  "font-synthesis keeps only bold and italic text from being baked": withFaces(async ({ twins, sheet }) => {
    sheet("canvas { font-synthesis: none }");
    await twins.frames("bold", writing(`bold ${FACE}`));
    await twins.frames("regular", writing(FACE));
    twins.assertPlanned();
  }),

  "a system font, the default one, and what is no font": onPage(async ({ twins }) => {
    for (const font of ["caption", "12px", "10px sans-serif", "20px serif", "inherit"])
      await twins.frames(font, writing(font));
  }),

  "text follows the lang and dir of a canvas that is in no document": onPage(
    async ({ twins }) => {
      const draw = writing(SYSTEM, "бг A!", 60);
      await twins.frames("before", draw);
      twins.each(({ canvas }) => Object.assign(canvas, { lang: "sr", dir: "rtl" }));
      await twins.frames("after", draw);
    },
    { prepare: undefined },
  ),

  "a context's own lang comes before the canvas's": onPage(async ({ twins }) => {
    twins.each(({ canvas }) => (canvas.lang = "sr"));
    await twins.frames("lang", (context, frame) =>
      ["inherit", "ru", "inherit"].map((lang, row) =>
        writing(SYSTEM)(Object.assign(context, { lang }), frame, 25 + row * 25),
      ),
    );
  }),

  "Arabic that is followed by digits is whole": onPage(async ({ twins, fonts, face }) => {
    fonts.add(await face("url(/fonts/NotoNaskhArabic.woff2)").load());
    await fonts.ready;
    for (const direction of ["ltr", "rtl"]) {
      for (const [textAlign, x] of Object.entries({ left: 4, center: 60, right: 120 })) {
        twins.each((context) => Object.assign(context, { direction, textAlign }));
        for (const text of ["مرحبا 123", "مرحبا ١٢٣"]) await twins.frames("arabic", writing(FACE, text, x));
      }
    }
    twins.assertPlanned();
  }),

  "text on an opaque canvas is baked only where it has no coloured fringes": onPage(
    async ({ twins }) => {
      twins.each((context) => (context.fillStyle = "#fff"));
      await twins.frames("opaque", writing(SYSTEM));
      const { data } = twins.real.getImageData(0, 0, 128, 96);
      if (data.some((red, at) => at % 4 === 0 && red !== data[at + 2])) twins.assertPassed("subpixel");
      else twins.assertPlanned();
    },
    { attributes: { alpha: false } },
  ),

  "text on an opaque canvas is not baked in a browser that is made to give it fringes": onPage(
    async ({ window, make }) => {
      const { prototype } = window.CanvasRenderingContext2D;
      const { fillText } = prototype;
      prototype.fillText = function (...given) {
        if (!this.getContextAttributes().alpha) this.fillStyle = "#fcf0e0";
        fillText.apply(this, given);
      };
      const twins = await make({ attributes: { alpha: false } });
      await twins.frames("fringes", writing(SYSTEM));
      twins.assertPassed("subpixel");
    },
  ),

  "system colours follow the colour scheme": onPage(async ({ twins, sheet, window }) => {
    for (const scheme of ["light", "dark"]) {
      sheet(`:root { color-scheme: ${scheme} }`);
      twins.each(({ canvas }) => window.getComputedStyle(canvas).color);
      for (const color of COLORS) {
        await twins.frames(`${scheme} ${color}`, (context, frame) => {
          context.save();
          Object.assign(context, { fillStyle: "green", strokeStyle: "green" });
          Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: 2 });
          writing(SYSTEM)(context, frame);
          Object.assign(context, { shadowColor: color, shadowOffsetY: 20 }).strokeRect(10, 50, 9, 9);
          const spelled = [context.fillStyle, context.strokeStyle, context.shadowColor];
          context.restore();
          context.save();
          context.filter = `drop-shadow(20px 0 ${color})`;
          context.fillRect(60, 50, 9, 9);
          context.restore();
          return spelled;
        });
      }
    }
  }),

  "a canvas in a frame is drawn in that frame's faces": withFaces(async ({ make, fonts }, first) => {
    const twins = await make({ plan: undefined });
    await across(twins, writing(FACE), () => fonts.delete(first));
    twins.assertPassed("another document");
  }),
});
