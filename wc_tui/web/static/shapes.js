// The rectangles that make up blocks and box lines. These are painted, since no font makes them meet.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box In device pixels, within a cell. */

// A character's index here has one bit for each quarter that it fills.
const QUARTER_BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
// A character's index here is the number of eighths that it fills.
const LOWER_BLOCKS = " ▁▂▃▄▅▆▇";
const LEFT_BLOCKS = " ▏▎▍▌▋▊▉";
/**
 * The directions in which each line leaves the centre of its cell: left, right, up or down.
 * @type {Record<string, string>}
 */
const LINE_ARMS = { "─": "lr", "━": "lr", "│": "ud", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu", "┬": "lrd" };

/**
 * Return the boxes to fill for a character in a cell of this size, or null if it is left to the font.
 * @param {string} character
 * @param {number} width
 * @param {number} height
 * @returns {Box[] | null}
 */
export function shapeOf(character, width, height) {
  if (character.length !== 1 || character < "─" || character > "▟") return null;
  const midX = Math.round(width / 2);
  const midY = Math.round(height / 2);
  const quarterBits = QUARTER_BLOCKS.indexOf(character);
  if (quarterBits > 0) {
    /** @type {Box[]} */
    const quarters = [[0, 0, midX, midY], [midX, 0, width, midY], [0, midY, midX, height], [midX, midY, width, height]];
    return quarters.filter((_, bit) => (quarterBits >> bit) & 1);
  }
  const lowerEighths = LOWER_BLOCKS.indexOf(character);
  if (lowerEighths > 0) return [[0, Math.round(height * (1 - lowerEighths / 8)), width, height]];
  const leftEighths = LEFT_BLOCKS.indexOf(character);
  if (leftEighths > 0) return [[0, 0, Math.round((width * leftEighths) / 8), height]];

  const thickness = Math.max(1, Math.round(width / 9)) * (character === "━" ? 2 : 1);
  const left = midX - Math.ceil(thickness / 2);
  const top = midY - Math.ceil(thickness / 2);
  const right = left + thickness;
  const bottom = top + thickness;
  if (character === "┊") return [0, midY].map((start) => [left, start + thickness, right, start + midY - 2 * thickness]);
  if (!(character in LINE_ARMS)) return null;
  /** @type {Record<string, Box>} */
  const arms = { l: [0, top, right, bottom], r: [left, top, width, bottom], u: [left, 0, right, bottom], d: [left, top, right, height] };
  return [...LINE_ARMS[character]].map((direction) => arms[direction]);
}
