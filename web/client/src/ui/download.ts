export function download(fileName: string, content: string | Uint8Array<ArrayBuffer>) {
  const type = typeof content === "string" ? "text/plain" : "application/octet-stream";
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type }));
  anchor.download = fileName;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
