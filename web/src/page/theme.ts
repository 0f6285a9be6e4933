import { ifAllowed } from "./shelf";

const KEY = "grundy/theme";

/** The page follows the system until the user chooses. */
export function setUpTheme(toggle: HTMLElement): void {
  const { style } = document.documentElement;
  style.colorScheme = ifAllowed(() => localStorage.getItem(KEY)) ?? "";
  toggle.onclick = () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    ifAllowed(() => localStorage.setItem(KEY, style.colorScheme));
  };
}
