// Blocks and box lines are painted, since no font makes them meet.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box In device pixels, within a cell. */

const QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const FROM_BELOW = " ▁▂▃▄▅▆▇";
const FROM_THE_LEFT = " ▏▎▍▌▋▊▉";
/** The ways in which each line leaves its cell. @type {Record<string, string>} */
const LINES = { "─": "lr", "━": "lr", "│": "ud", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu", "┬": "lrd" };

/**
 * What to fill for a character, or null if it is left to the font.
 * @param {string} character
 * @param {number} wide
 * @param {number} high
 * @returns {Box[] | null}
 */
export function shapeOf(character, wide, high) {
  if (character.length !== 1 || character < "─" || character > "▟") return null;
  const [x, y] = [Math.round(wide / 2), Math.round(high / 2)];
  const bits = QUARTERS.indexOf(character);
  if (bits > 0) {
    /** @type {Box[]} */
    const quarters = [[0, 0, x, y], [x, 0, wide, y], [0, y, x, high], [x, y, wide, high]];
    return quarters.filter((_, bit) => (bits >> bit) & 1);
  }
  if (FROM_BELOW.includes(character)) return [[0, Math.round(high * (1 - FROM_BELOW.indexOf(character) / 8)), wide, high]];
  if (FROM_THE_LEFT.includes(character)) return [[0, 0, Math.round((wide * FROM_THE_LEFT.indexOf(character)) / 8), high]];

  const thick = Math.max(1, Math.round(wide / 9)) * (character === "━" ? 2 : 1);
  const [left, top] = [x - Math.ceil(thick / 2), y - Math.ceil(thick / 2)];
  const [right, bottom] = [left + thick, top + thick];
  if (character === "┊") return [0, y].map((from) => [left, from + thick, right, from + y - 2 * thick]);
  /** @type {Record<string, Box>} */
  const arms = { l: [0, top, right, bottom], r: [left, top, wide, bottom], u: [left, 0, right, bottom], d: [left, top, right, high] };
  return character in LINES ? [...LINES[character]].map((way) => arms[way]) : null;
}
