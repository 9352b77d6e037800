import {
  ARITY,
  ArcToAt,
  CubicAt,
  EllipseAt,
  PositionAt,
  QuadAt,
  RectAt,
  RoundRectAt,
  Step,
} from "../../wasm/layout.js";
import { Matrix } from "../record/matrix.js";

const given = new Matrix();

/** Makes the path calls that `data` holds from `start` up to `end`. Transforms among them follow `base`. */
export function trace(
  context: CanvasPath & CanvasTransform,
  data: Float64Array,
  start: number,
  end: number,
  base: Matrix,
): void {
  for (let code = start; code < end; code += 1 + ARITY[data[code]]) {
    const at = code + 1;
    switch (data[code] as Step) {
      case Step.Move:
        context.moveTo(data[at + PositionAt.X], data[at + PositionAt.Y]);
        break;
      case Step.Line:
        context.lineTo(data[at + PositionAt.X], data[at + PositionAt.Y]);
        break;
      case Step.Quad:
        context.quadraticCurveTo(
          data[at + QuadAt.ControlX],
          data[at + QuadAt.ControlY],
          data[at + QuadAt.X],
          data[at + QuadAt.Y],
        );
        break;
      case Step.Cubic:
        context.bezierCurveTo(
          data[at + CubicAt.FirstX],
          data[at + CubicAt.FirstY],
          data[at + CubicAt.SecondX],
          data[at + CubicAt.SecondY],
          data[at + CubicAt.X],
          data[at + CubicAt.Y],
        );
        break;
      case Step.Close:
        context.closePath();
        break;
      case Step.Ellipse:
        ellipse(context, data, at);
        break;
      case Step.ArcTo:
        context.arcTo(
          data[at + ArcToAt.CornerX],
          data[at + ArcToAt.CornerY],
          data[at + ArcToAt.X],
          data[at + ArcToAt.Y],
          data[at + ArcToAt.Radius],
        );
        break;
      case Step.Rect:
        context.rect(
          data[at + RectAt.X],
          data[at + RectAt.Y],
          data[at + RectAt.Width],
          data[at + RectAt.Height],
        );
        break;
      case Step.RoundRect:
        context.roundRect(
          data[at + RoundRectAt.X],
          data[at + RoundRectAt.Y],
          data[at + RoundRectAt.Width],
          data[at + RoundRectAt.Height],
          radii(data, at + RoundRectAt.TopLeftX, at + RoundRectAt.End),
        );
        break;
      case Step.Matrix: {
        const { a, b, c, d, e, f } = given.read(data, at);
        base.applyTo(context);
        context.transform(a, b, c, d, e, f);
      }
    }
  }
}

function ellipse(context: CanvasPath, data: Float64Array, at: number): void {
  const x = data[at + EllipseAt.X];
  const y = data[at + EllipseAt.Y];
  const radiusX = data[at + EllipseAt.RadiusX];
  const radiusY = data[at + EllipseAt.RadiusY];
  const rotation = data[at + EllipseAt.Rotation];
  const start = data[at + EllipseAt.StartAngle];
  const end = data[at + EllipseAt.EndAngle];
  const backwards = data[at + EllipseAt.Backwards] === 1;
  if (radiusX === radiusY && rotation === 0) context.arc(x, y, radiusX, start, end, backwards);
  else context.ellipse(x, y, radiusX, radiusY, rotation, start, end, backwards);
}

/** One number if they are all alike, or else a pair for each corner. */
function radii(data: Float64Array, start: number, end: number): number | DOMPointInit[] {
  let alike = true;
  for (let at = start; at < end; at++) alike &&= data[at] === data[start];
  if (alike) return data[start];
  const corners = [];
  for (let at = start; at < end; at += PositionAt.End) {
    corners.push({ x: data[at + PositionAt.X], y: data[at + PositionAt.Y] });
  }
  return corners;
}
