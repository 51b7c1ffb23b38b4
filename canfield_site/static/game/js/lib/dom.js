/** Building and finding elements. Strings always become text, never markup. */

import { staticUrl } from "../static-url.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const ICONS = staticUrl("game/art/icons.svg");

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes a function under `onclick`, say, becomes a listener
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name an id in art/icons.svg */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `${ICONS}#${name}` }));
}

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [type]
 * @param {ParentNode} root
 * @returns {E}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {E} */ (element);
}

/**
 * The data that a template's `json_script` filter wrote.
 * @param {string} id
 * @returns {any}
 */
export function readJson(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "null");
}

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @param {string} href */
export async function loadStyles(href) {
  if (!stylesheets.has(href)) {
    const loading = new Promise((resolve) => {
      const retryLater = () => resolve(stylesheets.delete(href));
      document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: retryLater }));
    });
    stylesheets.set(href, loading);
  }
  await stylesheets.get(href);
}

/** @type {(element: Element, text: string | number) => void} */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @type {(name: string, label: string, onclick: () => unknown) => HTMLElement} */
export const iconButton = (name, label, onclick) =>
  el("button", { class: "button quiet icon-only", "aria-label": label, title: label, onclick }, icon(name));

/** @type {(name: string, label: string, onclick: () => unknown) => HTMLElement} */
export const quietButton = (name, label, onclick) => el("button", { class: "button quiet", onclick }, icon(name), label);

/** @type {(label: string, ...value: Child[]) => HTMLElement} one entry of a `dl` */
export const figure = (label, ...value) => el("div", {}, el("dt", {}, label), el("dd", {}, ...value));

/** @type {(attributes: Attributes, heads: (string | HTMLElement)[], rows: HTMLElement[][]) => HTMLElement} each row is its cells */
export function dataTable(attributes, heads, rows) {
  const head = el("tr", {}, ...heads.map((head) => (typeof head === "string" ? el("th", { scope: "col" }, head) : head)));
  return el("table", attributes, el("thead", {}, head), el("tbody", {}, ...rows.map((cells) => el("tr", {}, ...cells))));
}

/** @type {(field: HTMLInputElement, problem: string | null) => void} in the element that describes the field */
export function showProblem(field, problem) {
  find(`#${field.getAttribute("aria-describedby")}`).textContent = problem;
  field.ariaInvalid = String(Boolean(problem));
}

export function siteName() {
  return find("[property='og:site_name']").getAttribute("content");
}
