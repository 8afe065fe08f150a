// On the pages that hand back to a learning system, inside its frame.

document.querySelector("form[data-send-at-once]")?.submit();

document.querySelector("[data-close-registration]")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
