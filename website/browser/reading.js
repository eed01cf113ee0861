// What helps with reading a lesson: its terms' meanings, and the ★ route alone.

import { offerRoute } from "./route.js";
import { offerTerms } from "./terms.js";

export function offerReadingAids() {
  offerTerms();
  offerRoute();
}
