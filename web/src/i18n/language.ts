import { computed } from "@preact/signals";
import { settings } from "../settings/settings.section.ts";

export const LANGUAGES = { bg: "Български", ru: "Русский", en: "English" } as const;
export type Language = keyof typeof LANGUAGES;

function browserLanguage(): Language {
  const codes = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => code in LANGUAGES) ?? "en";
}

export const language = computed<Language>(() => settings.value.language ?? browserLanguage());
