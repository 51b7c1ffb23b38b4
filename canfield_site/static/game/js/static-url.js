/**
 * This module lies as deep as the chunk that it is bundled into.
 * @param {string} name of a static file. Write it out in the call, where the build finds it for the service worker
 */
export const staticUrl = (name) => new URL(`../../${name}`, import.meta.url).href;
