// Acknowledges an overlap, and keeps the page still meanwhile so that a second click cannot land on another one.

import { showProblem } from "./alerts.js";
import { h } from "./dom.js";
import { riskOf } from "./parts.js";
import { causeOf, request } from "./registry.js";

const AFTER_A_CLICK_MS = 1500;
const UNDER_THE_POINTER_MS = 3000;
let stillUntil = 0;

/** Returns whether drawing should wait. `waitingMs` is how long it has waited already. */
export function mustKeepStill(waitingMs) {
  const isAimedAt = waitingMs < UNDER_THE_POINTER_MS && document.querySelector(".acknowledge:hover:not([aria-disabled])");
  return performance.now() < stillUntil || Boolean(isAimedAt);
}

export function acknowledgeButton(overlap) {
  async function acknowledge({ currentTarget: button }) {
    stillUntil = performance.now() + AFTER_A_CLICK_MS;
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    try {
      const body = { seenRisk: riskOf(overlap), seenCount: overlap.sharedAreaCount };
      const reply = await request(`overlaps/${overlap.id}/ack`, {}, { method: "POST", body });
      stillUntil = performance.now() + AFTER_A_CLICK_MS;
      showProblem(reply.overlap.acknowledged ? "" : "This overlap has grown since it was shown, so it still needs you.");
      if (reply.overlap.acknowledged) button.textContent = "✓ Done";
      else button.ariaDisabled = null;
    } catch (error) {
      button.ariaDisabled = null;
      showProblem(`It was not acknowledged: ${causeOf(error)}.`);
    }
  }
  return h("button.primary.acknowledge.end", { type: "button", "data-focus": overlap.id, onclick: acknowledge }, "Acknowledge");
}
