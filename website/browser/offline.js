import { followNewSite } from "./status.js";

export function keepOffline(page, python) {
  followNewSite(python, page.edition);
}
