"use strict";

// The names of the files that hold changes not yet saved.
const unsaved = new Set();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

// Download a table. As in whichway.tables, an apostrophe keeps a name from running as a spreadsheet formula.
function saveCsv(name, header, rows) {
  const cell = (value) =>
    typeof value === "string" ? `"${value.replace(/^(?=[=+\-@\t\r])/, "'").replaceAll('"', '""')}"` : value;
  const lines = [header, ...rows.map((row) => row.map(cell))].map((row) => row.join(",") + "\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "text/csv" }));
  link.download = name;
  link.click();
}

