// Fills in the login form from a link that adds a device. The code is after the #, where only the browser can read it.

const field = document.querySelector('input[type="text"]');
if (field instanceof HTMLInputElement && location.pathname === "/link") field.value = location.hash.slice(1);
