// On a page that answers a form. A reload, or coming back to it, then fetches the page and sends nothing again.

history.replaceState(null, "", location.href);
