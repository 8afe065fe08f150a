"""One question at a time, untimed, with each part marked on request."""
