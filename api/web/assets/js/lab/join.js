// An invitation's code comes as `#code=…`, which no request carries. It has to outlast signing in.

const KEY = "herald.invitation";

const brought = new URLSearchParams(location.hash.slice(1)).get("code");
if (brought) {
  sessionStorage.setItem(KEY, brought);
  history.replaceState(null, "", location.pathname);
}

const field = document.querySelector("[name=code]");
if (field instanceof HTMLInputElement) {
  field.value = sessionStorage.getItem(KEY) ?? "";
  field.form?.addEventListener("submit", () => {
    sessionStorage.removeItem(KEY);
    // The whole link may have been pasted.
    field.value = field.value.replace(/.*#code=/, "");
  });
}
