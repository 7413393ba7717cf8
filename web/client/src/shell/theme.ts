import { readStorage, writeStorage } from "../ui/storage";

const storageKey = "passlens-theme";

/** Follows the system until the user picks the other scheme. */
export function applyTheme() {
  document.documentElement.style.colorScheme = readStorage(storageKey) ?? "";
}

export function toggleTheme() {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (style.colorScheme || system) === "dark" ? "light" : "dark";
  style.colorScheme = wanted === system ? "" : wanted;
  writeStorage(storageKey, style.colorScheme);
}
