import { loadLibrary } from "./charts/plot.js";
import { go } from "./core/address.js";
import { forgetKeyButton } from "./core/key.js";
import { themeButton } from "./core/theme.js";
import { redraw, startRouter } from "./router.js";
import { companyPicker } from "./ui/company-picker.js";

const finder = companyPicker({
  label: "Find a company",
  id: "finder",
  onPick: (company) => go(["companies", company.id]),
});
document.getElementById("tools")?.append(finder, themeButton(redraw));
document.getElementById("footer-links")?.prepend(forgetKeyButton);

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (event.key !== "/" || isTyping) return;
  event.preventDefault();
  (document.getElementById("home-finder") ?? document.getElementById("finder"))?.focus();
});

startRouter();
// A failure is reported by the chart that needs it, which tries again.
loadLibrary().catch(() => {});
