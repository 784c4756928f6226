import { computed, effect, signal } from "@preact/signals";
import { language } from "../i18n/language.ts";
import { settings } from "./settings.section.ts";

function mediaSignal(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

const systemIsDark = mediaSignal("(prefers-color-scheme: dark)");
export const reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)");
export const isDark = computed(() =>
  settings.value.theme === "system" ? systemIsDark.value : settings.value.theme === "dark",
);

/** Keeps the document's language and colours as the settings say. */
export function followAppearance(): void {
  effect(() => {
    const root = document.documentElement;
    root.lang = language.value;
    root.dataset.theme = isDark.value ? "dark" : "light";
    const background = getComputedStyle(root).getPropertyValue("--page");
    document.querySelector('meta[name="theme-color"]')?.setAttribute("content", background);
  });
}
