// The number beside a slider. One that is typed is used exactly, or refused with a reason.
// It follows parse_number.js.

const WITH_COMMAS = new Intl.NumberFormat("en");

// 0.1 * 6 is a little more than 3/5, but means it.
const withoutNoise = (value) => value - Math.abs(value) * 1e-14;
const rounded = (value, digits) => Number(value.toPrecision(digits));
const countOf = (share, baskets) => Math.ceil(withoutNoise(share * baskets));

// A stop such as 2/3 is shown short. A number that was typed, or that is short anyway, is shown whole.
function showNumber(readout, value, isStop) {
  const isLong = rounded(value, 6) !== rounded(value, 12);
  const text = String(rounded(value, isStop && isLong ? 3 : 12));
  if (!readout.matches("input")) return (readout.value = text);
  if (readout.shown === value && readout.validity.valid) return; // it may be in the middle of being typed
  Object.assign(readout, { shown: value, value: text }).setCustomValidity("");
  const baskets = readout.dataset.baskets;
  if (baskets) {
    const [count, total] = [Math.max(1, countOf(value, baskets)), baskets].map(WITH_COMMAS.format);
    readout.nextElementSibling.textContent = `${count} of ${total} baskets`;
  }
}

// Returns null, and says why, unless the box holds a number that is within its range.
function readNumber(input) {
  const { fewest, baskets } = input.dataset;
  const value = parseNumber(input.value);
  if (value <= 1 && (!baskets || countOf(value, baskets) >= fewest)) {
    input.shown = null;
    return value;
  }
  const lowest = baskets ? `above ${rounded((fewest - 1) / baskets, 3)} and up` : "from 0";
  input.setCustomValidity(`Type a number ${lowest} to 1, such as 0.4, 40% or 2/5.`);
  input.reportValidity();
  return null;
}
