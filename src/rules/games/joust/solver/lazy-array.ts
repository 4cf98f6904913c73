/**
 * An array whose items are created on first use. It is a faster cache than a Map for small indices, such as a stamina.
 */
export class LazyArray<T> {
  private readonly items: (T | undefined)[] = [];

  constructor(private readonly create: (index: number) => T) {}

  at(index: number): T {
    return this.items[index] ?? this.add(index);
  }

  private add(index: number): T {
    // V8 reads an array faster if it has no holes.
    while (this.items.length <= index) this.items.push(undefined);
    this.items[index] = this.create(index);
    return this.items[index];
  }
}
