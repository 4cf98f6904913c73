/** Things numbered by a small whole number, such as a stamina, each made when it is first asked for. */
export class Shelf<T> {
  private readonly made: (T | undefined)[] = [];

  constructor(private readonly make: (index: number) => T) {}

  at(index: number): T {
    return this.made[index] ?? this.add(index);
  }

  private add(index: number): T {
    // Without holes, the engine keeps it a plain array.
    while (this.made.length <= index) this.made.push(undefined);
    this.made[index] = this.make(index);
    return this.made[index];
  }
}
