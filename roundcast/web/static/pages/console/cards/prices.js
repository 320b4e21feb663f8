// From the market's prices to a probability.

const EVEN_MONEY = 100;

/** "−150" and "1,67" as numbers. NaN for anything else. */
function numberIn(text) {
  const plain = text.trim().replace(/^[−–]/, "-").replace(",", ".");
  return /^[-+]?\d+(\.\d+)?$/.test(plain) ? Number(plain) : NaN;
}

/** The chance that a price implies: American from 100 either way, and decimal below. Or NaN. */
function implied(text) {
  const price = numberIn(text);
  if (price <= -EVEN_MONEY) return price / (price - EVEN_MONEY);
  if (price >= EVEN_MONEY) return EVEN_MONEY / (price + EVEN_MONEY);
  return price > 1 && !text.includes("+") ? 1 / price : NaN;
}

/** Red's `probability`, with the bookmaker's `margin` taken from both in proportion. Or null. */
export function fromPrices(redPrice, bluePrice) {
  const [red, blue] = [implied(redPrice), implied(bluePrice)];
  return red && blue ? { probability: red / (red + blue), margin: red + blue - 1 } : null;
}

/** "62" and "62%" are 0.62. Null unless it is above 0 and below 100. */
export function fromPercentage(text) {
  const percentage = numberIn(text.replace(/%\s*$/, ""));
  return percentage > 0 && percentage < 100 ? percentage / 100 : null;
}
