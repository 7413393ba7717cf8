import { IconButton } from "../ui/Icon";
import { toggleTheme } from "./theme";

export function ThemeButton({ shortcut }: { shortcut?: string }) {
  const title = `Switch between light and dark${shortcut ? ` (${shortcut})` : ""}`;
  return <IconButton icon="theme" class="theme" title={title} onClick={toggleTheme} />;
}
