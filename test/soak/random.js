/** Randomness as a pure function of a seed and a name, so that no draw depends on what was drawn before it. */
export class SeededRandom {
  constructor(seed) {
    this.seed = seed;
  }

  /** From 0 up to 1. FNV-1a, with MurmurHash3's last step so that names which differ only at the end are unrelated. */
  fraction(name) {
    const text = `${this.seed}|${name}`;
    let hash = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  between(name, least, most) {
    return least + Math.floor(this.fraction(name) * (most - least + 1));
  }

  pick(name, items) {
    return items[this.between(name, 0, items.length - 1)];
  }

  /** So many different items. */
  sample(name, items, count) {
    const drawn = items.map((item, i) => ({ item, place: this.fraction(`${name}/${i}`) }));
    return drawn
      .sort((x, y) => x.place - y.place)
      .slice(0, count)
      .map(({ item }) => item);
  }
}
