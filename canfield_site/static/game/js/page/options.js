/** The Options dialog. Each input's name is that of the preference that it sets. */

import { el, find, showProblem } from "../lib/dom.js";
import { onPreferenceChange, preferences, setPreference } from "../lib/preferences.js";

/** @import { DealPicker } from "./deals.js" */

const inputs = find("#preferences");

function showPreferences() {
  for (const input of inputs.querySelectorAll("input")) {
    const value = preferences[input.name];
    input.checked = input.type === "radio" ? input.value === value : value === true;
  }
}

/**
 * @param {DealPicker} deals
 * @param {() => void} beforeDeal
 */
export function setUpOptions(deals, beforeDeal) {
  showPreferences();
  onPreferenceChange(showPreferences);
  inputs.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement)
      setPreference(target.name, target.type === "radio" ? target.value : target.checked);
  });

  const field = find("#deal-number", HTMLInputElement);
  field.addEventListener("input", () => showProblem(field, null));
  find("#deal-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    beforeDeal();
    // A date is classic, and a link names its own rules.
    const isNumber = /^[#\s]*\d{1,3}([,.' _’]?\d{3})*\s*$/.test(field.value);
    const problem = await deals.choose(field.value, isNumber ? preferences.rules : undefined);
    showProblem(field, problem);
    if (problem) return field.focus();
    field.value = "";
    find("#options-dialog", HTMLDialogElement).close();
  });
}

/**
 * Adds a remembered switch.
 * @param {{name: string, label: string, initial: boolean, onChange?: (value: boolean) => unknown}} option
 * @returns {{readonly value: boolean}}
 */
export function addOption({ name, label, initial, onChange }) {
  preferences[name] ??= initial;
  find("#switches").append(el("label", { class: "switch" }, label, el("input", { type: "checkbox", name })));
  showPreferences();

  let known = preferences[name] === true;
  onPreferenceChange(() => {
    if (known !== (preferences[name] === true)) onChange?.((known = !known));
  });
  onChange?.(known);
  return {
    get value() {
      return preferences[name] === true;
    },
  };
}
