/** A PDF with a line for each sentence of each page. A page with none is a picture. @param {string[][]} pages */
export function pdf(pages) {
  const picture = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q";
  const drawing = (/** @type {string[]} */ lines) =>
    lines.map((line, at) => `BT /F1 9 Tf 50 ${600 - 30 * at} Td (${line}) Tj ET`).join("\n") || picture;
  const objects = [
    "<</Type /Catalog /Pages 2 0 R>>",
    `<</Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}]>>`,
    "<</Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding>>",
    ...pages.flatMap((lines, at) => [
      `<</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources <</Font <</F1 3 0 R>>>> /Contents ${5 + 2 * at} 0 R>>`,
      `<</Length ${drawing(lines).length}>>\nstream\n${drawing(lines)}\nendstream`,
    ]),
  ];
  let file = "%PDF-1.4\n";
  let places = "0000000000 65535 f \n";
  for (const [at, object] of objects.entries()) {
    places += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const trailer = `trailer\n<</Size ${size} /Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(`${file}xref\n0 ${size}\n${places}${trailer}`);
}
