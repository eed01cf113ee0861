// Have the site stored for use with no network, and move on when it is rebuilt.

import { offerNewSite, showOffline } from "./status.js";
import { isSaving } from "./storage.js";

export function keepOffline({ edition }, python) {
  followNewSite(edition, python);
  if (self === top && navigator.serviceWorker) storeSite(edition, python);
}

function storeSite(edition, python) {
  const workers = navigator.serviceWorker;
  const address = new URL("service-worker.js", location.href).href;
  const isStored = () => workers.controller?.scriptURL === address;
  // Python has the network first. A site that is stored already needs none, so it can be renewed.
  const mayFetch = () => python.copies || (isStored() && !navigator.connection?.saveData);
  const greet = (worker) => worker?.postMessage({ edition, copies: python.copies });

  async function renew() {
    if (document.readyState !== "complete") return;
    if (isStored()) greet(workers.controller);
    if (!mayFetch()) return;
    try {
      // Registering again would queue behind a new build, which is waiting to be greeted.
      const registration = await (isStored() ? workers.ready : workers.register(address));
      registration.onupdatefound = () => greet(registration.installing);
      if (registration.installing) greet(registration.installing);
      else await registration.update();
    } catch {
      // There is no network, or the browser forbids it. The page works as it is.
    }
  }

  workers.onmessage = ({ data }) => {
    showOffline(data.isWhole);
    if (data.isWhole && data.edition !== edition) offerNewSite();
  };
  workers.oncontrollerchange = () => isStored() && greet(workers.controller);
  python.addEventListener("change", function onceLoaded() {
    if (!python.copies) return;
    python.removeEventListener("change", onceLoaded);
    renew();
  });
  addEventListener("pageshow", renew);
  addEventListener("online", renew);
  document.addEventListener("visibilitychange", () => document.hidden || renew());
}

// Where the site is not stored, a page from before it was rebuilt may ask for files that have gone.
function followNewSite(edition, python) {
  python.addEventListener("change", async () => {
    if (python.state !== "failed" || !isSaving() || location.protocol === "file:") return;
    const response = await fetch(location.href, { cache: "reload" }).catch(() => null);
    const now = response?.ok && /"edition": "(\w+)"/.exec(await response.text())?.[1];
    if (now && now !== edition) location.reload();
  });
}
