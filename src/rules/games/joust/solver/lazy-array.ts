/** Things numbered by a small whole number, such as a stamina, each made when it is first asked for. */
export class LazyArray<T> {
  private readonly items: (T | undefined)[] = [];

  constructor(private readonly create: (index: number) => T) {}

  at(index: number): T {
    return this.items[index] ?? this.add(index);
  }

  private add(index: number): T {
    // Without holes, the engine keeps it a plain array.
    while (this.items.length <= index) this.items.push(undefined);
    this.items[index] = this.create(index);
    return this.items[index];
  }
}
