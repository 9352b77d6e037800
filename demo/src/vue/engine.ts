// A small fight. It is plain objects that know nothing of Vue, and change on every frame.

export const FIGHTERS = 30;
export const LOG_LINES = 250;
const FULL_LIFE = 900;
const NAMES = ["Ash", "Birch", "Clover", "Dill", "Elder", "Fern", "Gorse", "Hazel", "Ivy", "Juniper"];
const WEAPONS = ["sword", "staff", "raygun", "blunderbuss"];

export interface Fighter {
  readonly id: number;
  readonly name: string;
  readonly color: string;
  /** Grows with each change that the interface shows. */
  version: number;
  life: number;
  hits: number;
  dealt: number;
  taken: number;
}

/** A line of the log. It never changes, and its id is never used again. */
export interface Line {
  readonly id: number;
  readonly from: Pick<Fighter, "name" | "color">;
  readonly to: Pick<Fighter, "name" | "color">;
  readonly weapon: string;
  readonly damage: number;
}

/** What the interface shows: a copy, which the engine does not touch again. */
export interface Snapshot {
  readonly fighters: readonly Readonly<Fighter>[];
  readonly log: readonly Line[];
}

export class Engine {
  /** The number of attacks so far. */
  turn = 0;
  private readonly log: Line[] = [];
  private readonly fighters: Fighter[] = Array.from({ length: FIGHTERS }, (_, id) => ({
    id,
    name: `${NAMES[id % NAMES.length]} ${Math.floor(id / NAMES.length) + 1}`,
    color: `hsl(${id * 47} 75% 68%)`,
    version: 0,
    life: FULL_LIFE,
    hits: 0,
    dealt: 0,
    taken: 0,
  }));

  constructor() {
    while (this.turn < LOG_LINES) this.attack();
  }

  attack(): void {
    const id = this.turn++;
    const from = this.fighters[(id * 7) % FIGHTERS]!;
    const to = this.fighters[(from.id + 1 + ((id * id) % (FIGHTERS - 1))) % FIGHTERS]!;
    const damage = 20 + ((id * 37) % 90);
    Object.assign(from, { hits: from.hits + 1, dealt: from.dealt + damage, version: id });
    Object.assign(to, { life: to.life > damage ? to.life - damage : FULL_LIFE, taken: to.taken + damage, version: id });
    if (this.log.push({ id, from, to, weapon: WEAPONS[id % WEAPONS.length]!, damage }) > LOG_LINES) this.log.shift();
  }

  snapshot(): Snapshot {
    return { fighters: this.fighters.map((fighter) => ({ ...fighter })), log: this.log.toReversed() };
  }

  draw(ctx: CanvasRenderingContext2D, timeMs: number): void {
    const { width, height } = ctx.canvas;
    const unit = Math.min(width, height);
    ctx.clearRect(0, 0, width, height);
    for (const { id, color, life } of this.fighters) {
      const [angle, orbit] = [id * 2.4 + timeMs / (1200 + id * 60), unit * (0.08 + id * 0.012)];
      ctx.fillStyle = color;
      ctx.beginPath();
      const radius = unit * (0.008 + (0.02 * life) / FULL_LIFE);
      ctx.arc(width / 2 + Math.cos(angle) * orbit, height / 2 + Math.sin(angle) * orbit, radius, 0, 2 * Math.PI);
      ctx.fill();
    }
  }
}
