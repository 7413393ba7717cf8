import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";

export const searching = [search({ top: true }), keymap.of(searchKeymap)];
