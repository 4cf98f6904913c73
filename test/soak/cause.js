/** A name for something that happens, from which its consequences take theirs. It never holds an id. */
export class Cause {
  #seen = new Map();

  constructor(name) {
    this.name = name;
  }

  next(what) {
    const count = (this.#seen.get(what) ?? 0) + 1;
    this.#seen.set(what, count);
    return `${this.name}/${what}#${count}`;
  }
}
