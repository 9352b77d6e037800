import { CAPS, Code, JOINS, Rule, Step } from "../codes.js";
import { TRANSPARENCY, hex } from "../color.js";
import { Numbers } from "../numbers.js";
import { trace } from "./path.js";
import type { Box, Context, Matrix, State } from "./state.js";
import type { Label } from "./text.js";

/** A draw starts with its code, transform, anchor, alpha, blend, and its colour or image. */
export const HEADER = 12;

/** The draws since the last flush. It also makes those that only the browser can, when asked. */
export class Tape extends Numbers {
  draws = 0;
  /** What the canvas is cleared to first, unless the alpha is negative. */
  clearRgb = 0;
  clearAlpha = -1;
  readonly labels: Label[] = [];
  /** For each open span: where it starts, and the draws before it. */
  private readonly spans: number[] = [];
  private clip: Box | undefined;

  get isEmpty(): boolean {
    return this.draws === 0 && this.clearAlpha < 0;
  }

  /** Drops all that it holds. It then starts with a clear, if given one. */
  rewind(clearRgb = 0, clearAlpha = -1): void {
    this.length = this.draws = this.labels.length = this.spans.length = 0;
    this.clip = undefined;
    this.clearRgb = clearRgb;
    this.clearAlpha = clearAlpha;
  }

  open(): void {
    this.spans.push(this.length, this.draws);
    this.add(Code.Open);
  }

  close(): void {
    if (this.spans.length === 0) return;
    const draws = this.draws - this.spans.pop()!;
    const start = this.spans.pop()!;
    if (draws > 1) this.add(Code.Close);
    else if (draws === 1) this.data[start] = Code.Skip;
    else this.length = start;
  }

  /** Begins a draw whose own origin is `x`, `y`. */
  begin(
    code: Code,
    matrix: Matrix,
    clip: Box | undefined,
    x: number,
    y: number,
    alpha: number,
    blend: number,
    paint: number,
  ): void {
    if (clip !== this.clip) {
      this.clip = clip;
      this.add(clip ? Code.Clip : Code.Unclip);
      if (clip) this.add4(clip[0], clip[1], clip[2] - clip[0], clip[3] - clip[1]);
    }
    this.draws++;
    const at = this.claim(HEADER);
    const { data } = this;
    data[at] = code;
    data[at + 1] = matrix.a;
    data[at + 2] = matrix.b;
    data[at + 3] = matrix.c;
    data[at + 4] = matrix.d;
    data[at + 5] = matrix.e;
    data[at + 6] = matrix.f;
    data[at + 7] = x;
    data[at + 8] = y;
    data[at + 9] = alpha;
    data[at + 10] = blend;
    data[at + 11] = paint;
  }

  /** Begins a fill or a stroke in the styles of `state`. */
  shape(code: Code, stroked: boolean, state: State, x: number, y: number, matrix: Matrix = state): void {
    const clip = state.clip?.box;
    if (!stroked)
      return this.begin(code, matrix, clip, x, y, state.alpha * state.fillAlpha, state.blend, state.fillRgb);
    let alpha = state.alpha * state.strokeAlpha;
    let paint = state.strokeRgb;
    // A browser blends anew wherever a hairline or two letters meet, which no faded bake can match.
    if (alpha > 0 && (code === Code.Text || state.lineWidth * state.stretch < 1.5)) {
      paint += Math.round((1 - alpha) * 255) * TRANSPARENCY;
      alpha = 1;
    }
    this.begin(code + Code.Stroked, matrix, clip, x, y, alpha, state.blend, paint);
    this.add4(state.lineWidth, state.cap, state.join, state.miterLimit);
    this.add(state.dashes.length > 0 ? state.dashOffset : 0);
    this.addCounted(state.dashes);
  }

  /** Leaves a rectangle to the browser. */
  rectangle(stroked: boolean, state: State, x: number, y: number, width: number, height: number): void {
    this.shape(Code.Path, stroked, state, x, y);
    this.add4(Rule.Rectangle, 5, Step.Rect, x);
    this.add(y);
    this.add2(width, height);
  }

  /** Draws the path or text that starts at `token`, with its own origin placed by the six numbers. */
  draw(
    context: Context,
    token: number,
    a: number,
    b: number,
    c: number,
    d: number,
    e: number,
    f: number,
  ): void {
    const { data } = this;
    const stroked = data[token] >= Code.Stroked;
    let at = token + HEADER;
    if (stroked) {
      context.strokeStyle = hex(data[token + 11]);
      context.lineWidth = data[at];
      context.lineCap = CAPS[data[at + 1]];
      context.lineJoin = JOINS[data[at + 2]];
      context.miterLimit = data[at + 3];
      context.lineDashOffset = data[at + 4];
      const end = at + 6 + data[at + 5];
      context.setLineDash(end > at + 6 ? [...data.subarray(at + 6, end)] : []);
      at = end;
    } else {
      context.fillStyle = hex(data[token + 11]);
    }
    if (data[token] % Code.Stroked === Code.Text) {
      const { text, font, align, baseline } = this.labels[data[at]];
      context.setTransform(a, b, c, d, e, f);
      context.font = font;
      context.textAlign = align;
      context.textBaseline = baseline;
      context.direction = "ltr";
      return stroked ? context.strokeText(text, 0, 0) : context.fillText(text, 0, 0);
    }
    const x = data[token + 7];
    const y = data[token + 8];
    context.setTransform(a, b, c, d, e - a * x - c * y, f - b * x - d * y);
    if (data[at] === Rule.Rectangle)
      return context[stroked ? "strokeRect" : "fillRect"](x, y, data[at + 5], data[at + 6]);
    context.beginPath();
    trace(context, data, at + 2, at + 2 + data[at + 1]);
    return stroked ? context.stroke() : context.fill(data[at] === Rule.NonZero ? "nonzero" : "evenodd");
  }
}
