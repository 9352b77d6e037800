import { Code, Flag, TextAt } from "../../wasm/layout.js";
import { IS_FIREFOX } from "../browser.js";
import { SESSION, type Session } from "../session.js";
import { Verdict, admit, decline, ownMix } from "./admit.js";
import { forward } from "./forward.js";

/** What filling a text costs, in calls to `drawImage`. That holds with a GPU and without. */
const [PER_TEXT, PER_LETTER] = IS_FIREFOX ? [1.5, 0.18] : [0.5, 0.06];

function write(
  session: Session,
  flags: number,
  text: string,
  x: number,
  y: number,
  maxWidth: unknown,
): number {
  const { state, tape } = session;
  const limit = maxWidth === undefined ? 0 : +(maxWidth as number);
  if (!Number.isFinite(x + y)) return Verdict.Drop;
  // Browsers do not agree on what these mean.
  if (maxWidth !== undefined && !(limit > 0 && limit < Infinity))
    return limit <= 0 ? Verdict.Drop : Verdict.Pass;
  const label = session.fonts.label(text, state);
  const { box, cause } = label;
  flags = admit(session, flags, x, y, box[2] - box[0] + box[3] - box[1]);
  if (flags < 0) return flags;
  // A browser blends anew wherever two outlined letters meet, which no faded bake can match.
  if (flags & Flag.Stroke) flags |= ownMix(state.blend);
  session.fonts.faces.use(session.ticket);
  if (cause !== undefined) {
    if (!(flags & Flag.Unbounded)) session.ledger.pass(cause);
    flags |= Flag.Unkeyed;
  }
  tape.begin(Code.Text, flags, state, x, y);
  const at = tape.claimGeometry(TextAt.End);
  const { data } = tape;
  data[at + TextAt.Object] = tape.keep(label);
  data[at + TextAt.Id] = label.id;
  // A text that is squeezed stays within this box, which holds its origin.
  for (let side = 0; side < box.length; side++) data[at + TextAt.Left + side] = box[side];
  data[at + TextAt.Letters] = text.length;
  data[at + TextAt.Copies] = PER_TEXT + PER_LETTER * text.length;
  data[at + TextAt.MaxWidth] = limit;
  tape.end(flags, state, session.ticket);
  return flags;
}

export class Texts {
  declare [SESSION]: Session;

  fillText(text: string, x: number, y: number, maxWidth?: number): void {
    if (arguments.length < 3 || this[SESSION].isAside()) return forward(this[SESSION], "fillText", arguments);
    const flags = write(this[SESSION], Flag.Fill, `${text}`, +x, +y, maxWidth);
    if (flags < 0) decline(this[SESSION], flags, "fillText", arguments);
  }

  strokeText(text: string, x: number, y: number, maxWidth?: number): void {
    if (arguments.length < 3 || this[SESSION].isAside())
      return forward(this[SESSION], "strokeText", arguments);
    const flags = write(this[SESSION], Flag.Stroke, `${text}`, +x, +y, maxWidth);
    if (flags < 0) decline(this[SESSION], flags, "strokeText", arguments);
  }

  measureText(text: string): TextMetrics {
    const session = this[SESSION];
    if (arguments.length < 1 || session.aside) return forward(session, "measureText", arguments);
    session.wake();
    return session.fonts.label(`${text}`, session.state).metrics;
  }
}
