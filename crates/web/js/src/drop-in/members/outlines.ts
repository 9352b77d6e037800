// Filling, stroking and clipping by the current path or a `Path2D`.

import { Code, Flag, HeaderAt, PaintAt, PathObjectAt, PositionAt } from "../../wasm/layout.js";
import { stepAsideNow } from "../aside/switching.js";
import { ARC_AT, afterDisc, isOpaqueDiscs } from "../record/discs.js";
import { afterGeometry, geometryOf } from "../record/layout.js";
import type { Path } from "../record/path.js";
import { Blend, type State } from "../record/state.js";
import type { Tape } from "../record/tape.js";
import { SESSION, type Session } from "../session.js";
import { HORIZON } from "../watch/path-bounds.js";
import { isPathObject, pathWatchOf } from "../watch/path-objects.js";
import { Verdict, admit, covers, decline } from "./admit.js";
import { forward } from "./forward.js";

/** A fill with any other flag stays apart from its stroke. */
const JOINABLE = Flag.Fill | Flag.Stroke | Flag.EvenOdd | Flag.OwnMix | Flag.Transformed | Flag.Unbounded;

/** Moves the last record's `alpha` into its fill, if that is a colour, so that its stroke can have another. */
function foldAlpha({ data, last }: Tape, alpha: number): boolean {
  const paint = afterGeometry(data, geometryOf(data, last));
  if (data[paint + PaintAt.Value] < 0) return false;
  data[paint + PaintAt.Alpha] *= alpha;
  data[last + HeaderAt.Alpha] = 1;
  return true;
}

/** Reopens the last record for a stroke, if it is a fill of the same path in the same state. */
function joinsFill(session: Session, flags: number, serial: number, length: number): boolean {
  const { tape, state } = session;
  const { data, last } = tape;
  const isNext = tape.endsWithRecord && session.filledSerial === serial && session.filledLength === length;
  session.filledSerial = flags & Flag.Fill ? serial : 0;
  session.filledLength = length;
  if (!isNext || !(flags & Flag.Stroke) || (data[last] !== Code.Path && data[last] !== Code.PathObject))
    return false;
  const filled = data[last + HeaderAt.Flags];
  const isAlike =
    (filled & Flag.Fill) !== 0 &&
    ((filled | flags) & ~JOINABLE) === 0 &&
    state.blend <= Blend.Lighter &&
    data[last + HeaderAt.Blend] === state.blend &&
    data[last + HeaderAt.A] === state.a &&
    data[last + HeaderAt.B] === state.b &&
    data[last + HeaderAt.C] === state.c &&
    data[last + HeaderAt.D] === state.d &&
    data[last + HeaderAt.E] === state.e &&
    data[last + HeaderAt.F] === state.f;
  // A pattern is sampled as the context is set at the time, and a joined record sets it once.
  if (!isAlike || state.strokeRgb < 0) return false;
  const alpha = data[last + HeaderAt.Alpha];
  if (alpha !== state.alpha && !foldAlpha(tape, alpha)) return false;
  data[last + HeaderAt.Flags] = filled | flags | Flag.OwnMix;
  tape.draws--;
  return true;
}

/** `isOwn` says that the path has no transform of its own, as a `Path2D` has not. */
function writeSteps(session: Session, flags: number, path: Path, isOwn: boolean): number {
  const { tape, state } = session;
  const { data, anchorAt, length } = path;
  const x = length > 0 ? data[anchorAt + PositionAt.X] : 0;
  const y = length > 0 ? data[anchorAt + PositionAt.Y] : 0;
  const isPlaced = isOwn || length === 0 || (path.uniform && path.first.isPlacedAs(state));
  if (!(flags & Flag.Clip)) {
    flags = admit(
      session,
      flags,
      x,
      y,
      isPlaced ? path.extent : (path.extent * path.first.stretch) / state.stretch,
    );
    if (flags < 0) return flags;
    if (length === 0 && !(flags & Flag.Unbounded)) return Verdict.Drop;
  }
  if (!isPlaced) flags |= Flag.Transformed;
  if (path.hasArcTo && (!isPlaced || !path.bounded))
    flags = unbounded(session, flags, "arcTo from a point that is not known");
  if (session.settings.snap !== 0 && isOpaqueDiscs(path, flags, state))
    return writeDiscs(session, flags, path);
  if (!joinsFill(session, flags, path.serial, length)) {
    tape.begin(Code.Path, flags, state, x, y);
    if (isPlaced) tape.addCounted(data, length);
    else tape.addRelative(path, state);
  }
  tape.end(flags, state, session.ticket);
  return flags;
}

function writeDiscs(session: Session, flags: number, path: Path): number {
  const { tape, state } = session;
  const { data } = path;
  for (let start = 0, end; start < path.length; start = end) {
    end = afterDisc(path, start);
    tape.begin(
      Code.Path,
      flags,
      state,
      data[start + ARC_AT + PositionAt.X],
      data[start + ARC_AT + PositionAt.Y],
    );
    const at = tape.claimGeometry(end - start) - start;
    for (let from = start; from < end; from++) tape.data[at + from] = data[from];
    tape.end(flags, state, session.ticket);
  }
  session.filledSerial = 0;
  return flags;
}

/** Begins the record of a `Path2D`, with an empty box. */
function beginObject(tape: Tape, flags: number, state: State, path: Path2D, id: number): void {
  tape.begin(Code.PathObject, flags, state, 0, 0);
  const at = tape.claimGeometry(PathObjectAt.End);
  tape.data[at + PathObjectAt.Object] = tape.keep(path);
  tape.data[at + PathObjectAt.Id] = id;
  tape.data.fill(0, at + PathObjectAt.Left, at + PathObjectAt.End);
}

function writeObject(session: Session, flags: number, path: Path2D): number {
  const { tape, state } = session;
  const watch = pathWatchOf(path);
  const steps = watch.stepsToDraw(session.sources.inspector.inSoftware);
  if (steps) return writeSteps(session, flags, steps, true);
  if (!(flags & Flag.Clip)) flags = watch.isWatched ? admit(session, flags, 0, 0, 0) : Verdict.Pass;
  if (flags < 0) return flags;
  const { outline } = watch;
  const sight = (Math.abs(state.e) + Math.abs(state.f) + session.width + session.height) * state.stretch;
  const isWithin = sight < HORIZON * Math.abs(state.determinant);
  const box = isWithin ? outline.bounds(path, flags & Flag.Stroke ? state : undefined, session) : undefined;
  if (!box) flags = unbounded(session, flags, "Path2D whose bounds are not known");
  if (!joinsFill(session, flags, outline.id, 0)) {
    // A clip outlasts the tape, so it needs a path that cannot change.
    beginObject(tape, flags, state, flags & Flag.Clip ? new Path2D(path) : path, outline.id);
  }
  if (box) tape.data.set(box, geometryOf(tape.data, tape.last) + PathObjectAt.Left);
  watch.use(session.ticket);
  tape.end(flags, state, session.ticket);
  return flags;
}

function unbounded(session: Session, flags: number, cause: string): number {
  if (!(flags & (Flag.Unbounded | Flag.Clip))) session.ledger.pass(cause);
  return flags | Flag.Unbounded;
}

/** The flag for the fill rule of a call to `fill` or `clip`, or -1 if its arguments are wrong. */
function ruleOf(count: number, path: Path2D | undefined, first: unknown, second: unknown): number {
  const rule = path ? second : first;
  if (!path && count > 1) return -1;
  if (rule === undefined) return 0;
  const word = `${rule as string}`;
  return word === "nonzero" ? 0 : word === "evenodd" ? Flag.EvenOdd : -1;
}

function write(session: Session, flags: number, path: Path2D | undefined): number {
  if (path) return writeObject(session, flags, path);
  return session.isPathInherited ? Verdict.Pass : writeSteps(session, flags, session.path, false);
}

export class Outlines {
  declare [SESSION]: Session;

  fill(first?: unknown, second?: unknown): void {
    const session = this[SESSION];
    const path = isPathObject(first) ? first : undefined;
    const rule = ruleOf(arguments.length, path, first, second);
    if (rule < 0 || session.isAside()) return forward(session, "fill", arguments);
    const flags = write(session, Flag.Fill | rule, path);
    if (flags < 0) decline(session, flags, "fill", arguments);
  }

  stroke(first?: unknown): void {
    const session = this[SESSION];
    const path = isPathObject(first) ? first : undefined;
    if ((!path && arguments.length > 0) || session.isAside()) return forward(session, "stroke", arguments);
    const flags = write(session, Flag.Stroke, path);
    if (flags < 0) decline(session, flags, "stroke", arguments);
  }

  clip(first?: unknown, second?: unknown): void {
    const session = this[SESSION];
    const { tape, state } = session;
    const path = isPathObject(first) ? first : undefined;
    const rule = ruleOf(arguments.length, path, first, second);
    if (rule < 0 || session.isAside()) return forward(session, "clip", arguments);
    if (!path && session.isPathInherited && !session.rehearsing) {
      stepAsideNow(session, "it clips by a path that was built while it had stepped aside");
      return forward(session, "clip", arguments);
    }
    if (!(Math.abs(state.determinant) > 1e-20)) {
      // With no inverse transform, Chromium ignores a clip and others clip everything away.
      if (session.realm.flatIgnoresMoves) return;
      beginObject(tape, Flag.Clip, session.defaults, new Path2D(), 0);
      tape.end(Flag.Clip, state, session.ticket);
    } else if (!path && covers(session, session.path.box)) {
      return;
    } else {
      write(session, Flag.Clip | rule, path);
    }
    tape.openClip(session.depth);
  }
}
