/** Translations, from Django's script catalog, which base.html loads ahead of every module. */

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(singular: string, plural: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

export const { gettext, ngettext, pgettext } = /** @type {Catalog} */ (Reflect.get(window, "django"));

export const language = document.documentElement.lang;

/** The page's language as the player's own region writes its dates. */
export const locale =
  navigator.languages.find((tag) => /^\w+(-[A-Z]{2})?$/.test(tag) && tag.startsWith(language)) ?? language;

/**
 * Fills each `%(name)s` in a translated text.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function format(text, values) {
  return text.replace(/%\((\w+)\)[sd]|%%/g, (_, name) => (name ? String(values[name]) : "%"));
}

/** @param {number} number */
export function formatNumber(number) {
  return number.toLocaleString(language);
}
