export function quantile(amounts, share) {
  return amounts.toSorted((x, y) => x - y)[Math.round(share * (amounts.length - 1))];
}

export const median = (amounts) => quantile(amounts, 0.5);

export const rounded = (amount, places = 1) => Math.round(amount * 10 ** places) / 10 ** places;
