// The joust's solvers solve millions of matrix games a minute. A general linear programming library takes longer to
// build each model than this code takes to solve it, so the tests use one (yalps) only to check the results.

const EPSILON = 1e-9;
/** How far from 1 the shares of a mix may add up to. */
const MIX_TOLERANCE = 1e-7;

/**
 * A zero-sum game in which both players choose at once. Its buffers are reused, so read a solution before solving
 * again.
 */
export class MatrixGame {
  /** The row player's payoffs, row by row. Fill it before `solve`. */
  readonly payoffs: Float64Array;
  readonly rowMix: Float64Array;
  readonly columnMix: Float64Array;
  private readonly tableau: Float64Array;
  /** The variable of each tableau row, and then of each tableau column: a column of the game, or `size` plus a row. */
  private readonly labels: Int32Array;

  constructor(readonly size: number) {
    this.payoffs = new Float64Array(size * size);
    this.rowMix = new Float64Array(size);
    this.columnMix = new Float64Array(size);
    this.tableau = new Float64Array((size + 1) ** 2);
    this.labels = new Int32Array(2 * size);
  }

  /** Returns the game's value, and writes an equilibrium to `rowMix` and `columnMix`. */
  solve(): number {
    const { size, payoffs, rowMix, columnMix } = this;
    let floor = -Infinity;
    let ceiling = Infinity;
    let least = Infinity;
    let most = -Infinity;
    let safeRow = 0;
    let safeColumn = 0;
    for (let i = 0; i < size; i++) {
      let rowLeast = Infinity;
      let columnMost = -Infinity;
      for (let j = 0; j < size; j++) {
        const across = payoffs[i * size + j] as number;
        const down = payoffs[j * size + i] as number;
        if (across < rowLeast) rowLeast = across;
        if (down > columnMost) columnMost = down;
      }
      if (rowLeast > floor) {
        floor = rowLeast;
        safeRow = i;
      }
      if (columnMost < ceiling) {
        ceiling = columnMost;
        safeColumn = i;
      }
      if (rowLeast < least) least = rowLeast;
      if (columnMost > most) most = columnMost;
      rowMix[i] = 0;
      columnMix[i] = 0;
    }
    if (ceiling - floor > EPSILON) return this.solveMixed(least, most - least);
    rowMix[safeRow] = 1;
    columnMix[safeColumn] = 1;
    return floor;
  }

  /**
   * Very rarely, nearly equal rows lead the simplex method to a pivot that is only rounding error, and its answer is
   * wrong. With the moves in another order it takes another path.
   */
  private solveMixed(least: number, range: number): number {
    for (let first = 0; first < this.size; first++) {
      const value = this.simplex(least, range, first);
      if (isMix(this.rowMix) && isMix(this.columnMix)) return value;
    }
    // Every order is slightly off, so the first is as good as any.
    const value = this.simplex(least, range, 0);
    if (Number.isNaN(value)) throw new Error("A matrix game cannot be unbounded");
    return value;
  }

  /**
   * Scales the payoffs to between 1 and 2, and maximizes the sum of column weights such that no row earns more than 1.
   * It takes the moves in order from `first`. NaN if it finds no pivot.
   */
  private simplex(least: number, range: number, first: number): number {
    const { size, payoffs, tableau, labels } = this;
    const move = (index: number) => (index + first < size ? index + first : index + first - size);
    const width = size + 1;
    const goal = size * width;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++)
        tableau[i * width + j] = 1 + ((payoffs[move(i) * size + move(j)] as number) - least) / range;
      tableau[i * width + size] = 1;
      tableau[goal + i] = -1;
      labels[i] = size + i;
      labels[size + i] = i;
      this.rowMix[i] = 0;
      this.columnMix[i] = 0;
    }
    tableau[goal + size] = 0;
    // The steepest column is quickest, but can cycle. Bland's rule cannot, so it takes over after many pivots.
    for (let turn = 0; ; turn++) {
      const column = this.entering(turn > 4 * size);
      if (column < 0) break;
      const row = this.leaving(column);
      if (row < 0) return Number.NaN;
      this.pivot(row, column);
    }
    const sum = tableau[goal + size] as number;
    for (let i = 0; i < size; i++) {
      const basic = labels[i] as number;
      const slack = (labels[size + i] as number) - size;
      if (basic < size) this.columnMix[move(basic)] = share(tableau[i * width + size] as number, sum);
      if (slack >= 0) this.rowMix[move(slack)] = share(tableau[goal + i] as number, sum);
    }
    return least + (1 / sum - 1) * range;
  }

  private entering(bland: boolean): number {
    const { size, tableau, labels } = this;
    let best = -1;
    let bestRank = Infinity;
    for (let j = 0; j < size; j++) {
      const cost = tableau[size * (size + 1) + j] as number;
      const rank = bland ? (labels[size + j] as number) : cost;
      if (cost >= -EPSILON || rank >= bestRank) continue;
      best = j;
      bestRank = rank;
    }
    return best;
  }

  private leaving(column: number): number {
    const { size, tableau, labels } = this;
    let best = -1;
    let bestRatio = Infinity;
    for (let i = 0; i < size; i++) {
      const entry = tableau[i * (size + 1) + column] as number;
      if (entry <= EPSILON) continue;
      const ratio = Math.max(0, tableau[i * (size + 1) + size] as number) / entry;
      if (ratio > bestRatio || (ratio === bestRatio && (labels[i] as number) > (labels[best] as number))) continue;
      best = i;
      bestRatio = ratio;
    }
    return best;
  }

  private pivot(row: number, column: number): void {
    const { size, tableau, labels } = this;
    const width = size + 1;
    const from = row * width;
    const inverse = 1 / (tableau[from + column] as number);
    tableau[from + column] = 1;
    for (let j = 0; j < width; j++) tableau[from + j] = (tableau[from + j] as number) * inverse;
    for (let to = 0; to < width * width; to += width) {
      const factor = tableau[to + column] as number;
      if (to === from || factor === 0) continue;
      tableau[to + column] = 0;
      for (let j = 0; j < width; j++) {
        tableau[to + j] = (tableau[to + j] as number) - factor * (tableau[from + j] as number);
      }
    }
    const left = labels[row] as number;
    labels[row] = labels[size + column] as number;
    labels[size + column] = left;
  }
}

/** Solves a square game once, from its rows of payoffs. */
export function solveMatrix(rows: number[][]): MatrixGame {
  const game = new MatrixGame(rows.length);
  game.payoffs.set(rows.flat());
  game.solve();
  return game;
}

function share(weight: number, sum: number): number {
  return weight > EPSILON ? weight / sum : 0;
}

function isMix(mix: Float64Array): boolean {
  let sum = 0;
  for (let i = 0; i < mix.length; i++) sum += mix[i] as number;
  return Math.abs(sum - 1) < MIX_TOLERANCE;
}
