/** A cache that holds what was used lately: between `limit` and twice as many entries. */
export class Recent<T> {
  private young = new Map<string, T>();
  private old = new Map<string, T>();

  constructor(private readonly limit: number) {}

  get(key: string): T | undefined {
    const value = this.young.get(key);
    if (value !== undefined) return value;
    const older = this.old.get(key);
    return older === undefined ? older : this.set(key, older);
  }

  set(key: string, value: T): T {
    if (this.young.size >= this.limit) [this.old, this.young] = [this.young, new Map()];
    this.young.set(key, value);
    return value;
  }
}
