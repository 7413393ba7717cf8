const storageKey = "passlens-theme";

/** Follows the system until the user picks the other scheme. */
export function applyTheme() {
  try {
    document.documentElement.style.colorScheme = localStorage.getItem(storageKey) ?? "";
  } catch {
    // A browser that blocks storage gets the system's scheme.
  }
}

export function toggleTheme() {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (style.colorScheme || system) === "dark" ? "light" : "dark";
  style.colorScheme = wanted === system ? "" : wanted;
  try {
    localStorage.setItem(storageKey, style.colorScheme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
