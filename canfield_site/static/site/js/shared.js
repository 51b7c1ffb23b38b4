/**
 * The build adds this to every script. Since all of them then reach the game page's modules, esbuild puts those in one
 * chunk, and not in dozens by who uses which. What is reached by `require` runs only when it is first imported.
 */

Reflect.get(() => require("./game-page.js"), "name"); // eslint-disable-line no-undef
