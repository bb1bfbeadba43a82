// The tables that the page saves and loads. Names are guarded as in whichway.io.tables and whichway.io.sheets.

const FORMULA_START = /^'*[=+\-@\t\r]/;
const ORDINARY_NAME = /^[+\-@]([\p{L}\p{N}_\-]*|([\p{L}\p{N}_ .,\/+@\-]|\(\p{Nd}+\))*\.[A-Za-z][\p{L}\p{N}_]*)$/u;
const FORMULA_GUARD = /^'(?='*[=+\-@\t\r])/;
const NAME_COLUMNS = ["path", "category", "method"];
const SIGNED_NUMBER = /^[+-][\d.,]+(e[+-]?\d+)?$/i; // in a user's own column, it stays a number

function csvText(columns, rows) {
  const cell = (value, column) => {
    const risky = FORMULA_START.test(value) && !ORDINARY_NAME.test(value);
    const text = risky && (NAME_COLUMNS.includes(column) || !SIGNED_NUMBER.test(value)) ? `'${value}` : `${value}`;
    return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lines = [columns.map(cell), ...rows.map((row) => columns.map((column) => cell(row[column] ?? "", column)))];
  return lines.map((cells) => cells.join(",") + "\n").join("");
}

// Rows of text by column name. A spreadsheet may have saved the file again, with another delimiter.
function csvRows(text, required) {
  const delimiter = text.match(/^[^\r\n]*?([,;\t])/)?.[1] ?? ",";
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^\\r\\n${delimiter}]*))(${delimiter}|\\r\\n?|\\n|$)`, "gy");
  const lines = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cell)) {
    lines.at(-1).push((quoted?.replaceAll('""', '"') ?? plain).trim().replace(FORMULA_GUARD, ""));
    if (end !== delimiter) lines.push([]);
  }
  const [header = [], ...rows] = lines.filter((cells) => cells.some(Boolean));
  const columns = header.map((name) => name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "");
  const missing = required.find((column) => !columns.includes(column));
  if (missing) throw new Error(`its first row has no column “${missing}”`);
  const long = rows.find((cells) => cells.slice(columns.length).some(Boolean));
  if (long) throw new Error(`the row of “${long[0]}” has more cells than the first`);
  return rows.map((cells) => Object.fromEntries(columns.map((column, index) => [column, cells[index] ?? ""])));
}

function choiceIn(cells, column, choices) {
  const text = cells[column]?.toLowerCase() ?? "";
  if (choices.includes(text)) return text;
  throw new Error(`“${cells[column]}” is no ${column}`);
}

function headingIn({ path, heading_deg: text }) {
  const deg = text ? Number(text.replace(",", ".")) : NaN;
  if (Math.abs(deg) <= 360) return deg;
  throw new Error(`the heading_deg of “${path}” is no angle`);
}

