/** Tells the server the browser's time zone, for the daily streak. */

const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `canfield_zone=${zone}; path=/; max-age=34560000; samesite=lax`;
