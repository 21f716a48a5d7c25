// Says so if the browser is too old for the other scripts. This one is no module, so that any browser runs it.

if (
  !(
    "with" in Array.prototype &&
    "timeout" in AbortSignal &&
    CSS.supports("selector(:has(a)) and (rotate: atan2(1, cos(0)))")
  )
) {
  document.querySelectorAll("#old-browser").forEach((notice) => {
    notice.removeAttribute("hidden");
  });
}
