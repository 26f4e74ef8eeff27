// Goes from a run's page through a replay, and tells the test how that went.

const $ = (selector) => document.querySelector(selector);
const report = (verdict) => fetch("/smoke/report", { method: "POST", body: verdict });
const press = (key) => $("#step").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));

async function until(condition) {
  for (const began = Date.now(); !condition(); await new Promise((resolve) => setTimeout(resolve, 50))) {
    if (Date.now() - began > 60_000) throw new Error(`never true: ${condition}`);
  }
}

addEventListener("error", ({ message }) => report(message));
addEventListener("unhandledrejection", ({ reason }) => report(String(reason)));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => report(`the page breaks its ${violatedDirective}`));

await until(() => getComputedStyle($("main")).display === "grid" && document.documentElement.scrollWidth <= innerWidth);
if (location.pathname.startsWith("/run/")) {
  await until(() => $("#refreshed").textContent.startsWith("Updated") && $("#fitness .stroke.best").getBBox().width > 0);
  location.href = $(".strip .loss").parentElement.href.baseVal;
} else {
  await until(() => $("#outcome").textContent.includes("a loss") && $("#deaths").textContent.includes("died"));
  await until(() => $("#board").getContext("2d").getImageData(2, 2, 1, 1).data[3] > 0);
  await until(() => getComputedStyle($(".side")).color !== getComputedStyle(document.body).color);
  press("e");
  await until(() => $("#player").dataset.tick === $("#seek").max && $("#listing .chosen"));
  press("ArrowLeft");
  await until(() => location.search.includes(`tick=${$("#seek").max - 1}&`));
  await report("ok");
}
